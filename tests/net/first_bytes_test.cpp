#include "fray/net/first_bytes.hpp"

#include <gtest/gtest.h>

#include "fray/protocol/framing.hpp"

namespace fray::net {
namespace {

Speech in_pieces(std::string_view bytes, std::size_t piece) {
  FirstBytes first;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    if (const Speech speech = first.add(bytes.substr(at, piece)); speech != Speech::unknown) return speech;
  }
  return Speech::unknown;
}

void expect_speech(std::string_view bytes, Speech speech) {
  for (const std::size_t piece : {std::size_t{1}, std::size_t{3}, bytes.size()})
    EXPECT_EQ(in_pieces(bytes, piece), speech) << bytes.substr(0, 40) << " in pieces of " << piece;
}

TEST(FirstBytes, JsonIsLinesFromItsFirstByte) {
  for (const char* bytes : {"{", " {", "\t{", "\r\n{", "[", "\"", "\xef\xbb\xbf{", R"({"name":"GET / HTTP/1.1"})"})
    expect_speech(bytes, Speech::lines);
}

TEST(FirstBytes, AnyMethodWithAPathIsHttp) {
  for (const char* bytes : {"GET /", "POST /", "M-SEARCH /", "brew /", "\r\n\r\nGET /"})
    expect_speech(bytes, Speech::http);
}

TEST(FirstBytes, ARequestWithoutAPathIsHttpByItsVersion) {
  for (const char* bytes : {"OPTIONS * HTTP/", "CONNECT fray:7777 HTTP/", "GET http://fray/ http/", "PRI * HTTP/2.0"})
    expect_speech(bytes, Speech::http);
}

TEST(FirstBytes, TypedWordsAreLinesOnceTheLineEnds) {
  for (const std::string words : {"help", "hello there", "GET", "GET "}) {
    expect_speech(words, Speech::unknown);
    expect_speech(words + "\r\n", Speech::lines);
  }
}

TEST(FirstBytes, HoldsNoMoreThanARequestBeforeItDecides) {
  const std::string filler(protocol::longest_request_bytes + 1, 'x');
  expect_speech(filler, Speech::lines);
  expect_speech("GET " + filler, Speech::http);
  FirstBytes first;
  EXPECT_EQ(first.add(std::string(protocol::longest_request_bytes, '\n')), Speech::unknown);
  EXPECT_LT(first.bytes(), 100U);
}

TEST(FirstBytes, GivesBackAllButTheOpeningEmptyLines) {
  FirstBytes first;
  first.add("\r\nGE");
  first.add("T / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(first.take(), "GET / HTTP/1.1\r\n\r\n");
}

}  // namespace
}  // namespace fray::net
