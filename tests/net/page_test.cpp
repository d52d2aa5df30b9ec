#include "fray/net/page.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "fray/net/limits.hpp"
#include "fray/net/page_address.hpp"
#include "fray/support/files.hpp"

namespace fray::net {
namespace {

using testing::HasSubstr;
using testing::Not;

http::Response get(const Page& page, std::string_view target, http::Fields headers = {}) {
  http::Request request{.method = "GET", .headers = std::move(headers)};
  request.set_target(target);
  return page.answer(request);
}

class ServedPage : public testing::Test {
 protected:
  ServedPage() {
    page.add("index.html", "index");
    page.add("assets/main-1.js", "plain");
    page.add("assets/main-1.js.gz", "gzip");
    page.add("assets/main-1.js.br", "brotli");
  }

  http::Response script_for(const char* encodings) const {
    return get(page, "/assets/main-1.js", {{"accept-encoding", encodings}});
  }

  Page page{""};
};

TEST_F(ServedPage, TheRootAndALinkToAnyMatchGiveTheIndex) {
  for (const char* target : {"/", "/?from=chat", "/m/K7Q2M9XA", "/m/nonsense/"})
    EXPECT_EQ(get(page, target).lasting_body, "index") << target;
  for (const char* target : {"/m", "/m/A/B", "/assets", "/assets/../index.html", "/metrics", "*"})
    EXPECT_EQ(get(page, target).status, 404) << target;
}

TEST_F(ServedPage, OnlyHashedFilesAreKeptWithoutAsking) {
  EXPECT_EQ(get(page, "/").headers.at("Cache-Control"), "no-cache");
  EXPECT_THAT(script_for("").headers.at("Cache-Control"), HasSubstr("immutable"));
  EXPECT_EQ(get(page, "/assets/main-2.js").headers.at("Cache-Control"), "no-store");
}

TEST_F(ServedPage, GivesTheSmallestFormThatIsAccepted) {
  EXPECT_EQ(script_for("gzip, deflate, br").lasting_body, "brotli");
  EXPECT_EQ(script_for("GZIP;q=0.5, br; q=0.0").lasting_body, "gzip");
  EXPECT_EQ(script_for("gzip").headers.at("Content-Encoding"), "gzip");
  EXPECT_EQ(script_for("gzip").content_type, "text/javascript; charset=utf-8");
  EXPECT_EQ(script_for("zstd").lasting_body, "plain");
  EXPECT_FALSE(script_for("zstd").headers.contains("Content-Encoding"));
}

TEST_F(ServedPage, ATagStandsForOneFormOfOneFile) {
  const std::string tag = script_for("").headers.at("ETag");
  const http::Response same = get(page, "/assets/main-1.js", {{"if-none-match", "\"0\", W/" + tag}});
  EXPECT_EQ(same.status, http::not_modified);
  EXPECT_EQ(same.lasting_body, "");
  EXPECT_EQ(get(page, "/assets/main-1.js", {{"if-none-match", tag}, {"accept-encoding", "br"}}).status, 200);
  EXPECT_EQ(get(page, "/", {{"if-none-match", tag}}).status, 200);
}

TEST_F(ServedPage, EveryResponseHasTheStrictPolicy) {
  for (http::Response response : {get(page, "/"), get(page, "/missing"), page.answer({.method = "POST"})}) {
    EXPECT_THAT(response.headers["Content-Security-Policy"], HasSubstr("default-src 'none'"));
    EXPECT_THAT(response.headers["Content-Security-Policy"], Not(HasSubstr("unsafe")));
    EXPECT_EQ(response.headers["X-Content-Type-Options"], "nosniff");
  }
}

TEST(Page, SaysHowToGetOneIfItHasNoIndex) { EXPECT_THAT(get(Page(""), "/").body, HasSubstr("--page DIR")); }

TEST(Page, TellsItsScriptThePublicUrl) {
  EXPECT_EQ(get(Page(""), "/settings.json").status, 200);
  const Page page("https://play.example");
  EXPECT_EQ(get(page, "/settings.json").lasting_body, "{\"public_url\":\"https://play.example\"}\n");
}

TEST(Page, TakesNothingHiddenOrOutsideFromAFolder) {
  const kit::TempFolder folder;
  for (const char* name : {"page/index.html", "page/art/two words.png", "page/.env", "page/.git/config", "secret"})
    folder.write(name, name);
  std::filesystem::create_symlink(folder / "secret", folder / "page/file");
  std::filesystem::create_symlink(folder.path(), folder / "page/folder");
  Page page("");
  page.add_folder(folder / "page");
  EXPECT_EQ(get(page, "/art/two%20words.png").lasting_body, "page/art/two words.png");
  for (const char* target : {"/.env", "/.git/config", "/file", "/folder/secret", "/../secret", "/%2e%2e/secret"})
    EXPECT_EQ(get(page, target).status, 404) << target;
}

TEST(Page, RefusesAFolderWithNoIndexOrTooMuchInIt) {
  const kit::TempFolder folder;
  EXPECT_THROW(Page("").add_folder(folder.path()), FileError);
  std::filesystem::resize_file(folder.write("index.html", ""), limits::page_bytes + 1);
  EXPECT_THROW(Page("").add_folder(folder.path()), FileError);
}

TEST(WhereToPlay, IsAnAddressThatABrowserCanOpen) {
  EXPECT_EQ(where_to_play({"fd00::1", 443}, true, ""), "open https://[fd00::1]:443/ to play");
  EXPECT_EQ(where_to_play({"127.0.0.1", 7777}, false, "https://play.example"), "open https://play.example/ to play");
  EXPECT_THAT(where_to_play({"0.0.0.0", 7777}, false, ""), Not(HasSubstr("//0.0.0.0")));
  EXPECT_THAT(where_to_play({"127.0.0.1", 7777}, false, ""), HasSubstr("add --listen 0.0.0.0:7777"));
}

}  // namespace
}  // namespace fray::net
