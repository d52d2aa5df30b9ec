#include "fray/net/origins.hpp"

#include <stdexcept>

#include <gtest/gtest.h>

namespace fray::net {
namespace {

TEST(Origins, APageFromTheRequestsOwnHostIsAlwaysAllowed) {
  const Origins origins({"https://other.example"}, "");
  EXPECT_TRUE(origins.allow("http://play.example:7777", "play.example:7777"));
  EXPECT_TRUE(origins.allow("https://play.example", "Play.example:443"));
  EXPECT_TRUE(origins.allow("http://[fd00::1]:7777", "[fd00::1]:7777"));
}

TEST(Origins, AnotherPortOrNameIsAnotherPage) {
  const Origins origins({}, "");
  for (const char* origin : {"http://play.example", "http://play.example:77", "http://a.play.example:7777", "null"})
    EXPECT_FALSE(origins.allow(origin, "play.example:7777")) << origin;
  EXPECT_FALSE(origins.allow("/", ""));
  EXPECT_FALSE(origins.allow("http://", ""));
}

TEST(Origins, ThePublicUrlIsAllowedWhateverAProxyCallsTheHost) {
  const Origins origins({}, "https://play.example");
  EXPECT_TRUE(origins.allow("https://play.example", "backend:7777"));
  EXPECT_FALSE(origins.allow("http://play.example", "backend:7777"));
}

TEST(PublicUrl, IsWrittenAsABrowserWritesAnOrigin) {
  EXPECT_EQ(tidy_public_url("HTTPS://Play.example:443/"), "https://play.example");
  EXPECT_EQ(tidy_public_url("http://[fd00::1]:7777"), "http://[fd00::1]:7777");
}

TEST(PublicUrl, IsOnlyASchemeAndAHost) {
  for (const char* typed : {"play.example", "ws://play.example", "https://", "https://play.example/fray",
                            "https://aki@play.example", "https://play.example?a", "https://play example"})
    EXPECT_THROW(tidy_public_url(typed), std::invalid_argument) << typed;
}

}  // namespace
}  // namespace fray::net
