#include <limits>

#include "fray/gfx/canvas.hpp"

// The Canvas's text.
namespace fray::sdl {
namespace {

constexpr std::string_view ellipsis = "…";

std::size_t next_character(std::string_view text, std::size_t at) {
  do {
    ++at;
  } while (at < text.size() && (text[at] & 0xc0) == 0x80);
  return at;
}

}  // namespace

float Canvas::measure(std::string_view text, Font font) {
  float width = 0;
  while (!text.empty()) {
    const std::string_view piece = fonts_.first_piece(text, font.face);
    width += advance_of(piece, font);
    text.remove_prefix(piece.size());
  }
  return width;
}

std::size_t Canvas::bytes_within(std::string_view text, Font font, float width, bool splits_words) {
  std::size_t end = 0;
  std::size_t after_word = 0;
  while (end < text.size()) {
    std::string_view piece = fonts_.first_piece(text.substr(end), font.face);
    if (piece == " ") after_word = end;
    if (const float advance = advance_of(piece, font); advance <= width) {
      width -= advance;
      end += piece.size();
      continue;
    }
    if (!splits_words && after_word > 0) return after_word;
    // Character by character, or every beginning of the word would take room in the atlas.
    for (std::size_t at = 0; at < piece.size();) {
      const std::size_t next = next_character(piece, at);
      width -= advance_of(piece.substr(at, next - at), font);
      if (width < 0) return end + at;
      at = next;
    }
    return end + piece.size();
  }
  return end;
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, Font font, float width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t bytes = std::max(bytes_within(text, font, width, false), next_character(text, 0));
    lines.push_back(text.substr(0, bytes));
    text.remove_prefix(std::min(text.find_first_not_of(' ', bytes), text.size()));
  }
  return lines;
}

float Canvas::text(std::string_view text, Rect area, Font font, Color color, Align align) {
  std::string shortened;
  float width = measure(text, font);
  if (width > area.w + 0.5F) {
    const float room = area.w - advance_of(ellipsis, font);
    if (room < 0) return 0;
    text = shortened.append(text.substr(0, bytes_within(text, font, room, true))).append(ellipsis);
    width = measure(text, font);
  }
  const float left = area.x + ((area.w - width) * real(align) / 2);
  // Capitals are about this share of the size high.
  constexpr float capitals = 0.72F;
  Point pen{std::round(left * scale_), std::round((area.centre().y + (font.size * capitals / 2)) * scale_)};
  while (!text.empty()) {
    const std::string_view piece = fonts_.first_piece(text, font.face);
    const Stamp& stamp = atlas_.text(piece, font.face, pixels_of(font));
    add(Sheet::atlas, stamp.ink.moved(pen), stamp.source, color, color);
    pen.x += std::round(stamp.advance);
    text.remove_prefix(piece.size());
  }
  return width;
}

}  // namespace fray::sdl
