#include "text.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cwchar>

namespace fray::terminal {
namespace {

constexpr wchar_t replacement = 0xfffd;

// These would turn the rest of the row around.
bool sets_direction(wchar_t letter) {
  return (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
}

std::string narrow(std::wstring_view text) {
  std::string utf8;
  for (const wchar_t letter : text) {
    std::array<char, MB_LEN_MAX> bytes{};
    std::mbstate_t state{};
    const std::size_t size = std::wcrtomb(bytes.data(), letter, &state);
    if (size <= bytes.size()) utf8.append(bytes.data(), size);
  }
  return utf8;
}

}  // namespace

std::wstring widen(std::string_view utf8) {
  std::wstring text;
  while (!utf8.empty()) {
    std::mbstate_t state{};
    wchar_t letter = 0;
    const std::size_t size = std::mbrtowc(&letter, utf8.data(), utf8.size(), &state);
    const bool decoded = size > 0 && size <= utf8.size();
    text += decoded && wcwidth(letter) >= 0 && !sets_direction(letter) ? letter : replacement;
    utf8.remove_prefix(decoded ? size : 1);
  }
  return text;
}

int columns_of(std::wstring_view text) {
  int columns = 0;
  for (const wchar_t letter : text) columns += wcwidth(letter);
  return columns;
}

std::wstring_view fitting(std::wstring_view text, int columns) {
  for (std::size_t size = 0; size < text.size(); ++size) {
    columns -= wcwidth(text[size]);
    if (columns < 0) return text.substr(0, size);
  }
  return text;
}

std::string tail(std::string_view utf8, int columns) {
  const std::wstring text = widen(utf8);
  const std::size_t size = fitting(std::wstring(text.rbegin(), text.rend()), columns).size();
  return narrow(text.substr(text.size() - size));
}

std::vector<std::string> wrap(std::string_view utf8, int columns) {
  const std::wstring text = widen(utf8);
  std::vector<std::string> rows;
  for (std::wstring_view rest = text; !rest.empty();) {
    std::size_t size = std::max<std::size_t>(fitting(rest, columns).size(), 1);
    const std::size_t space = rest.rfind(L' ', size);
    if (size < rest.size() && space != std::wstring_view::npos && space > 0) size = space;
    rows.push_back(narrow(rest.substr(0, size)));
    rest.remove_prefix(size);
    if (rest.starts_with(L' ')) rest.remove_prefix(1);
  }
  return rows;
}

}  // namespace fray::terminal
