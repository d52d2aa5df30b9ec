#include "fray/replay/narration.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace fray::replay {
namespace {

using nlohmann::json;

std::string line_for(std::string_view event) {
  Names names;
  names.learn(json::parse(R"([{"entity":{"id":5,"kind":"orc"}}])"));
  return narrate_event(json::parse(event), names);
}

TEST(AuthorsLog, CallsThingsAsThePackAndTheWireDo) {
  EXPECT_EQ(line_for(R"({"event":"cast","id":5,"skill":"blood_pact","at":[7,3]})"), "orc #5 casts blood_pact at [7,3]");
  EXPECT_EQ(line_for(R"({"event":"used","id":5,"item":"power_cell"})"), "orc #5 uses power_cell");
  EXPECT_EQ(line_for(R"({"event":"seat","seat":0,"control":"bot"})"), "a bot takes over from seat 0");
  EXPECT_EQ(line_for(R"({"event":"finished","winner":"red","reason":"last_team"})"), "team red wins (last_team)");
}

TEST(AuthorsLog, TellsWhatBecameOfAQueuedCommand) {
  EXPECT_EQ(line_for(R"({"event":"dequeued","seat":1,"fate":"ran"})"), "a queued command of seat 1 runs");
  EXPECT_EQ(line_for(R"({"event":"dequeued","seat":1,"fate":"refused"})"), "a queued command of seat 1 is refused");
}

TEST(AuthorsLog, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(line_for(R"({"event":"script_failed","script":"\u001b[2J\n"})"), R"(the script \x1b[2J\n fails)");
  EXPECT_EQ(line_for(R"({"event":"custom","name":"x","data":{"text":"\u009b"}})").find("\u009b"), std::string::npos);
}

TEST(AuthorsLog, ShowsWhatItCannotWordAsJson) {
  EXPECT_EQ(line_for(R"({"event":"novelty"})"), R"({"event":"novelty"})");
  EXPECT_EQ(line_for(R"({"event":"tick","tick":3})"), R"({"event":"tick","tick":3})");
  EXPECT_EQ(line_for("[1]"), "[1]");
}

}  // namespace
}  // namespace fray::replay
