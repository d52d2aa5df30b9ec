#include "fray/net/page.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <strings.h>
#include <xxhash.h>

#include "fray/net/limits.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

namespace fs = std::filesystem;

constexpr const char* index_path = "index.html";

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

struct Encoding {
  const char* name;
  const char* suffix;
};
// The smaller first.
constexpr std::array encodings{Encoding{"br", ".br"}, Encoding{"gzip", ".gz"}};

std::string content_type_of(const std::string& path) {
  static const std::map<std::string, std::string> types{
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".map", "application/json"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".webmanifest", "application/manifest+json"},
      {".webp", "image/webp"},
      {".woff2", "font/woff2"},
  };
  const auto found = types.find(fs::path(path).extension());
  return found == types.end() ? "application/octet-stream" : found->second;
}

// In a list such as "gzip, br;q=0.5". A weight of 0 is a refusal.
bool accepts(std::string list, const char* encoding) {
  std::erase_if(list, [](char byte) { return byte == ' ' || byte == '\t'; });
  return std::ranges::any_of(http::split(list, ','), [&](const std::string& entry) {
    if (strcasecmp(entry.substr(0, entry.find(';')).c_str(), encoding) != 0) return false;
    const std::size_t weight = entry.find('=');
    return weight == std::string::npos || entry.find_first_of("123456789", weight) != std::string::npos;
  });
}

// Which match it is, or whether there is one, is for the page to find out once it has signed in.
bool is_link_to_a_match(const std::string& path) {
  const std::vector<std::string> segments = http::split(path, '/');
  return segments.size() == 2 && segments[0] == "m";
}

bool is_for_the_http_port(const std::string& path) {
  return path.starts_with("/v1/") || path == "/healthz" || path == "/readyz" || path == "/metrics";
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

Page::Page(std::string_view public_url) {
  const http::Response settings = http::json_response([&](JsonWriter& out) {
    if (!public_url.empty()) out.field("public_url", public_url);
  });
  add("settings.json", owned_.emplace_back(settings.body));
}

void Page::add(std::string_view path, std::string_view bytes) {
  files_.emplace(path, File{bytes, fmt::format("\"{:016x}\"", XXH3_64bits(bytes.data(), bytes.size()))});
}

void Page::add_folder(const std::string& folder) {
  if (!fs::is_regular_file(fs::path(folder) / index_path)) {
    throw FileError(folder, "it has no index.html; --page takes the folder of a built page");
  }
  const fs::path root = fs::canonical(folder);
  std::size_t bytes_left = limits::page_bytes;
  std::size_t count = 0;
  for (fs::recursive_directory_iterator entry(root), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
      continue;
    }
    if (!entry->is_regular_file() || !is_inside(fs::canonical(*entry), root)) continue;
    const std::string& bytes = owned_.emplace_back(read_file(*entry, bytes_left + 1));
    if (++count > limits::page_files || bytes.size() > bytes_left) {
      throw FileError(folder, fmt::format("a page has at most {} files and {} MiB; name the folder of a built page",
                                          limits::page_files, limits::page_bytes >> 20));
    }
    bytes_left -= bytes.size();
    add(entry->path().lexically_relative(root).string(), bytes);
  }
}

bool Page::has_index() const { return files_.contains(index_path); }

http::Response Page::answer(const http::Request& request) const {
  http::Response response = find(request);
  response.headers.insert({{"Content-Security-Policy", content_policy},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"Permissions-Policy", "camera=(), geolocation=(), microphone=()"},
                           {"Referrer-Policy", "no-referrer"},
                           {"X-Content-Type-Options", "nosniff"},
                           {"X-Frame-Options", "DENY"}});
  if (response.status >= 400) response.headers["Cache-Control"] = "no-store";
  return response;
}

http::Response Page::find(const http::Request& request) const {
  const std::string path = request.path.starts_with('/') ? http::percent_decode(request.path.substr(1)) : "";
  if (is_for_the_http_port(request.path) && !files_.contains(path))
    return http::error_response({http::wrong_port, "that is the game port, and not a server's --http port"}, 404);
  if (request.method != "GET" && request.method != "HEAD") {
    http::Response refusal = http::error_response(
        {protocol::code::bad_request, "this port takes GET and HEAD; to play, open a WebSocket"}, 405);
    refusal.headers["Allow"] = "GET, HEAD";
    return refusal;
  }
  if (request.awaits_body) return http::error_response({protocol::code::too_large, "this path takes no body"});
  if (request.path == "/" || is_link_to_a_match(request.path)) {
    if (has_index()) return give(index_path, request);
    return http::error_response({http::no_route, "this server was built without its page; --page DIR gives it one"},
                                404);
  }
  if (files_.contains(path)) return give(path, request);
  return http::error_response({http::no_route, "there is nothing at " + quote(request.path)}, 404);
}

http::Response Page::give(const std::string& path, const http::Request& request) const {
  // A file under assets/ has a hash of its content in its name.
  const char* caching = path.starts_with("assets/") ? "public, max-age=31536000, immutable" : "no-cache";
  http::Response response{.content_type = content_type_of(path),
                          .headers = {{"Cache-Control", caching}, {"Vary", "Accept-Encoding"}}};
  const File* file = &files_.at(path);
  for (const Encoding& encoding : encodings) {
    const auto compressed = files_.find(path + encoding.suffix);
    if (compressed == files_.end() || !accepts(request.header("accept-encoding"), encoding.name)) continue;
    file = &compressed->second;
    response.headers["Content-Encoding"] = encoding.name;
    break;
  }
  response.headers["ETag"] = file->tag;
  const std::string cached = request.header("if-none-match");
  if (cached == "*" || cached.find(file->tag) != std::string::npos) {
    response.status = http::not_modified;
  } else {
    response.lasting_body = file->bytes;
  }
  return response;
}

}  // namespace fray::net
