#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace fray::net {

enum class Speech : std::uint8_t { unknown, lines, http };

// Tells HTTP from protocol lines, by what a connection sends first. However the bytes are split, the answer is the
// same. Any web page can make a browser send a request with lines in its body, so a doubtful case is HTTP.
class FirstBytes {
 public:
  // Until it gives something other than `unknown`.
  Speech add(std::string_view bytes);
  // All that was added, but for empty lines at its start.
  std::string take() { return std::exchange(held_, {}); }
  std::size_t bytes() const { return held_.capacity(); }

 private:
  Speech judge(std::size_t at);

  std::string held_;
  // Where the first word ends; 0 until it has.
  std::size_t method_end_ = 0;
};

}  // namespace fray::net
