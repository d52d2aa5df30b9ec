#include "fray/host/match/authors.hpp"

#include <gtest/gtest.h>

namespace fray::host {
namespace {

TEST(Authors, ABotPlaysItsCommandsAndTheServerBringsItIn) {
  const auto role_of = [](const char* input) { return std::string(author_of({.input = input}, {}).kind); };
  EXPECT_EQ(role_of(R"({"type":"command","seat":1,"action":{"kind":"wait"},"bot":true})"), "bot");
  EXPECT_EQ(role_of(R"({"type":"control","seat":1,"bot":true})"), "server");
}

}  // namespace
}  // namespace fray::host
