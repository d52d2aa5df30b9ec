#include "fray/protocol/messages.hpp"

#include <gmock/gmock.h>

#include "fray/protocol/request_reading.hpp"

namespace fray::protocol {
namespace {

using testing::StartsWith;

template <class Kind>
Kind parsed(std::string_view line) {
  return std::get<Kind>(std::get<Request>(parse_request(line).content));
}

std::string answer_to(std::string_view line) {
  const Received received = parse_request(line);
  const auto* error = std::get_if<Error>(&received.content);
  return error == nullptr ? "accepted" : error->code() + ": " + error->what();
}

TEST(Requests, WhatIsWrittenReadsBack) {
  const Action action{.kind = "use", .dir = "ne", .slot = 2, .item = "a \"竜\"\n", .actor = 3};
  const std::string line = write_request(request::Command{.seq = 7, .action = action, .match = "M", .tick = 11}, 4);
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  EXPECT_EQ(parse_request(line).id, "4");
  const auto command = parsed<request::Command>(line);
  EXPECT_EQ(command.seq, 7);
  EXPECT_EQ(command.action, action);
  EXPECT_EQ(command.match, "M");
  EXPECT_EQ(command.tick, 11);
}

TEST(Requests, MayHaveUnknownFieldsNullsAndWholeFloats) {
  const auto hello = parsed<request::Hello>(R"({"type":"hello","protocol":1.0,"name":"Aki","token":null,"mood":[]})");
  EXPECT_EQ(hello.protocol, 1);
  EXPECT_EQ(hello.name, "Aki");
  EXPECT_FALSE(hello.token);
}

TEST(Requests, KeepTheirIdEvenWhenRefused) {
  EXPECT_EQ(parse_request(R"({"type":"join","id":"a"})").id, R"("a")");
  EXPECT_EQ(parse_request(R"({"id":5})").id, "5");
  EXPECT_EQ(parse_request(R"({"type":"view"})").id, "");
}

TEST(Requests, ThatAreWrongAreToldWhy) {
  EXPECT_EQ(answer_to("[]"), "bad_request: a request is an object, not a list");
  EXPECT_EQ(answer_to(R"({"type":"join"})"), R"(bad_request: missing field "match")");
  EXPECT_EQ(answer_to(R"({"type":"join","match":7})"), R"(bad_request: "match" must be text, not 7)");
  EXPECT_EQ(answer_to(R"({"type":"helo"})"), R"(bad_request: unknown request type "helo"; did you mean "hello"?)");
  EXPECT_EQ(answer_to(R"({"type":"command","seq":1,"action":"n"})"),
            R"(bad_request: "action" must be an object, not "n")");
}

TEST(Requests, WithANumberThatDoesNotFitAreRefused) {
  for (const std::string slot : {"-1", "0.5", "4294967296", "18446744073709551615", "1e300", "true"}) {
    EXPECT_THAT(answer_to(R"({"type":"command","seq":1,"action":{"kind":"cast","slot":)" + slot + "}}"),
                StartsWith(R"(bad_request: "slot" must be)"));
  }
}

TEST(Requests, ThatAreNotJsonAreBadJson) {
  const std::string view = R"({"type":"view"})";
  for (const std::string& line : std::vector<std::string>{"hello", "{", view + view, view + '\0', "\"\xff\"", "1e999",
                                                          std::string(30'000, '[') + std::string(30'000, ']')}) {
    EXPECT_THAT(answer_to(line), StartsWith("bad_json: ")) << line.substr(0, 40);
  }
}

TEST(Requests, MayHaveAnyNumberOfBracketsInText) {
  EXPECT_EQ(answer_to(R"({"type":"join","match":"\")" + std::string(100, '[') + "\"}"), "accepted");
}

TEST(Messages, OfAnUnknownTypeAreSkipped) { EXPECT_FALSE(parse_message(R"({"type":"novelty"})")); }

TEST(Messages, ThatWouldOverflowAClientAreRefused) {
  const auto with_entity = [](const std::string& fields) {
    return parse_message(R"({"type":"snapshot","state":{"entities":[{)" + fields + "}]}}");
  };
  EXPECT_TRUE(with_entity(R"("at":[1048576,0],"hp":2000000000,"meta":[[]])"));
  EXPECT_THROW(with_entity(R"("at":[1048577,0])"), std::out_of_range);
  EXPECT_THROW(with_entity(R"("cooldowns":[1e30])"), std::out_of_range);
  EXPECT_THROW(with_entity(R"("meta":)" + std::string(200'000, '[') + std::string(200'000, ']')), std::out_of_range);
}

TEST(Requests, HoldNoCellThatAClientWouldRefuse) {
  const auto travel = parse_request(R"({"type":"command","seq":1,"action":{"kind":"travel","at":[1048577,0]}})");
  EXPECT_THAT(std::get<Error>(travel.content).what(), testing::HasSubstr("at most 1048576"));
}

TEST(Messages, LeaveOutUnknownEvents) {
  const auto update = std::get<message::Update>(
      parse_message(R"({"type":"update","rev":2,"events":[{"event":"novelty"},{"event":"turn","seat":1,"actor":4}]})")
          .value());
  EXPECT_EQ(update.rev, 2);
  ASSERT_EQ(update.events.size(), 1U);
  EXPECT_EQ(std::get<event::TurnOpened>(update.events[0]).actor, 4);
}

}  // namespace
}  // namespace fray::protocol
