#include "area.hpp"

#include <algorithm>

#include "text.hpp"

namespace fray::terminal {

Area Area::part(int x, int y, int width, int height) const {
  const int left = std::clamp(x, 0, width_);
  const int top = std::clamp(y, 0, height_);
  Area inner = *this;
  inner.x_ += left;
  inner.y_ += top;
  inner.width_ = std::clamp(x + width, left, width_) - left;
  inner.height_ = std::clamp(y + height, top, height_) - top;
  return inner;
}

Area Area::centred(int width, int height) const {
  return part((width_ - width) / 2, (height_ - height) / 2, width, height);
}

Area Area::faded() const {
  Area same = *this;
  same.is_faded_ = true;
  return same;
}

Area Area::cut_top(int rows) {
  const Area strip = part(0, 0, width_, rows);
  *this = part(0, strip.height_, width_, height_);
  return strip;
}

Area Area::cut_bottom(int rows) {
  const Area strip = part(0, height_ - rows, width_, rows);
  height_ -= strip.height_;
  return strip;
}

Area Area::cut_left(int columns) {
  const Area strip = part(0, 0, columns, height_);
  *this = part(strip.width_, 0, width_, height_);
  return strip;
}

Area Area::cut_right(int columns) {
  const Area strip = part(width_ - columns, 0, columns, height_);
  width_ -= strip.width_;
  return strip;
}

Area& Area::write(std::string_view text, Style style) { return write(widen(text), style); }

Area& Area::write(std::wstring_view text, Style style) {
  if (width_ == 0 || height_ == 0) return *this;
  const std::wstring shown =
      columns_of(text) > width_ ? std::wstring(fitting(text, width_ - 1)) + L'…' : std::wstring(text);
  put(0, shown, style);
  cut_left(columns_of(shown));
  return *this;
}

Area& Area::write_right(std::string_view text, Style style) {
  cut_right(columns_of(text)).write(text, style);
  return *this;
}

void Area::write_centred(std::string_view text, Style style) const {
  row(0).centred(columns_of(text), 1).write(text, style);
}

void Area::fill(wchar_t letter, Style style) const {
  const std::wstring text(width_, letter);
  for (int y = 0; y < height_; ++y) put(y, text, style);
}

void Area::put(int y, std::wstring_view text, Style style) const {
  terminal_->put(x_, y_ + y, text, is_faded_ ? style::remembered : style);
}

Area Area::framed(std::string_view title, Style title_style) const {
  constexpr Style border = style::plain;
  if (width_ < 4 || height_ < 2) return part(0, 0, 0, 0);
  fill(L' ');
  Area inside = *this;
  Area top = inside.cut_top(1).write("╭─", border).write_right("─╮", border);
  if (!title.empty()) top.write(" ").write(title, title_style).write(" ");
  top.fill(L'─', border);
  inside.cut_bottom(1).write("╰", border).write_right("╯", border).fill(L'─', border);
  inside.cut_left(1).fill(L'│', border);
  inside.cut_right(1).fill(L'│', border);
  return inside.part(1, 0, inside.width_ - 2, inside.height_);
}

}  // namespace fray::terminal
