#include "fray/protocol/plain_command.hpp"

#include <gtest/gtest.h>

#include "fray/protocol/request_reading.hpp"

namespace fray::protocol {
namespace {

constexpr std::array usual_lines{
    R"({"type":"command","id":1,"seq":10,"action":{"kind":"move","dir":"n"}})",
    R"({"action": {"at": [0, 1048576], "kind": "cast", "slot": 2000000000}, "id": "a b", "seq": 9007199254740992, "type": "command"} )",
    R"({"type":"command","seq":1,"action":{"kind":"hold","slots":[1,2],"aim":"e"},"match":"M","tick":0,"queue":true})",
    R"({"type":"command","seq":1,"queue":false,"action":{"kind":"","slots":[],"item":"x","zone":"z","index":1,"into":"y"}})",
};

// Returns whether the short way took the line.
bool expect_agreement(const std::string& line) {
  std::string id;
  request::Command command;
  if (!read_plain_command(line, id, command)) return false;
  const Received full = parse_request_in_full(line);
  const auto* request = std::get_if<Request>(&full.content);
  EXPECT_EQ(request == nullptr ? "refused" : write_request(*request, 0), write_request(command, 0)) << line;
  EXPECT_EQ(full.id, id) << line;
  return true;
}

TEST(PlainCommand, TakesWhatClientsWrite) {
  for (const char* line : usual_lines) EXPECT_TRUE(expect_agreement(line)) << line;
}

TEST(PlainCommand, AgreesWithTheFullParserAfterAnySlipOfOneByte) {
  for (const std::string line : usual_lines) {
    for (std::size_t at = 0; at <= line.size(); ++at) {
      expect_agreement(line.substr(0, at));
      expect_agreement(std::string(line).erase(at, 1));
      for (int byte = 0; byte < 256; ++byte) {
        expect_agreement(std::string(line).insert(at, 1, static_cast<char>(byte)));
        expect_agreement(std::string(line).replace(at, 1, 1, static_cast<char>(byte)));
      }
    }
  }
}

TEST(PlainCommand, LeavesAnythingUnusualToTheFullParser) {
  for (const std::string more :
       {R"("seq":2)", R"("action":{"kind":"rest"})", R"("tick":null)", R"("tick":1.0)", R"("mood":1)",
        R"("match":"\u004d")", R"("id":[1])", R"("id":12345678901234567890)", ""}) {
    const std::string line = R"({"type":"command","seq":1,"action":{"kind":"wait"},)" + more + "}";
    EXPECT_FALSE(expect_agreement(line)) << line;
    EXPECT_TRUE(std::holds_alternative<Request>(parse_request(line).content)) << line;
  }
  for (const char* lacking : {R"({"seq":1,"action":{"kind":"wait"}})", R"({"type":"command","action":{"kind":"wait"}})",
                              R"({"type":"command","seq":1})", R"({"type":"command","seq":1,"action":{"dir":"n"}})"})
    EXPECT_FALSE(expect_agreement(lacking)) << lacking;
}

}  // namespace
}  // namespace fray::protocol
