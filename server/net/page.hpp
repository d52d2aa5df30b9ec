#pragma once

#include <list>
#include <map>
#include <string>
#include <string_view>

#include "fray/net/http.hpp"

namespace fray::net {

// The browser client's files, and all that the game port answers in HTTP. Safe on any thread once it is filled.
// It must outlive its responses.
class Page {
 public:
  // `public_url` is what the page's invitations say. Empty for the address at which the page was opened.
  explicit Page(std::string_view public_url);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  // By a path such as "assets/main.js". With ".br" or ".gz" after it, this is the same file, compressed.
  // The bytes are not copied.
  void add(std::string_view path, std::string_view bytes);
  // Reads every file in and under it, but for hidden ones and links that lead outside. Throws FileError.
  void add_folder(const std::string& folder);

  bool has_index() const;
  http::Response answer(const http::Request& request) const;

 private:
  struct File {
    std::string_view bytes;
    std::string tag;
  };

  http::Response find(const http::Request& request) const;
  http::Response give(const std::string& path, const http::Request& request) const;

  std::map<std::string, File, std::less<>> files_;
  std::list<std::string> owned_;
};

}  // namespace fray::net
