#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text as a terminal measures it, in columns.
namespace fray::terminal {

// What is not printable, or not UTF-8, becomes U+FFFD, so that nobody's text can command the terminal.
std::wstring widen(std::string_view utf8);

int columns_of(std::wstring_view text);
inline int columns_of(std::string_view utf8) { return columns_of(widen(utf8)); }

// The longest start of `text` that fits.
std::wstring_view fitting(std::wstring_view text, int columns);

// The longest end of `utf8` that fits.
std::string tail(std::string_view utf8, int columns);

// Breaks at spaces where it can.
std::vector<std::string> wrap(std::string_view utf8, int columns);

}  // namespace fray::terminal
