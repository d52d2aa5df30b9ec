#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fray::protocol::phrases {

// From the viewer's side.
enum class Tone : std::uint8_t { plain, good, bad, notice };

struct Sentence {
  std::string text;
  Tone tone = Tone::plain;
};

std::string capitalised(std::string_view text);
std::string uncapitalised(std::string_view text);
// What to call a definition: its title, or else its name with spaces for underscores.
std::string title_or(const std::optional<std::string>& title, std::string_view name);
// "the cellar rat", but "the Rat King": a title that holds the name, with no capital but the first, is a common noun.
std::string with_article(std::string_view title, std::string_view name);
// "Poisoned" and "burning" say how one is, and are given without their capital. Empty for a noun, such as "barrier".
std::string as_adjective(std::string_view title);
// "hits", "scratches", "harries".
std::string third_person(std::string_view verb);

}  // namespace fray::protocol::phrases
