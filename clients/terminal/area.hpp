#pragma once

#include "terminal.hpp"

namespace fray::terminal {

// A rectangle of the terminal. Nothing drawn through it leaves it, so a panel needs no care for small sizes.
class Area {
 public:
  explicit Area(const Terminal& terminal)
      : terminal_(&terminal), width_(terminal.width()), height_(terminal.height()) {}

  int width() const { return width_; }
  int height() const { return height_; }

  Area part(int x, int y, int width, int height) const;
  Area row(int y) const { return part(0, y, width_, 1); }
  Area centred(int width, int height) const;
  // The same, but all that is drawn through it is faint, as behind a dialog.
  Area faded() const;

  // Each takes a strip off this area and returns it.
  Area cut_top(int rows);
  Area cut_bottom(int rows);
  Area cut_left(int columns);
  Area cut_right(int columns);

  // These write on the first row and take off the columns that they used. Text that is too long ends in an ellipsis.
  Area& write(std::string_view text, Style style = {});
  Area& write(std::wstring_view text, Style style = {});
  Area& write_right(std::string_view text, Style style = {});
  void write_centred(std::string_view text, Style style = {}) const;

  void fill(wchar_t letter, Style style = {}) const;
  // Clears the area, draws a frame, and returns what lies inside it.
  Area framed(std::string_view title, Style title_style) const;

 private:
  void put(int y, std::wstring_view text, Style style) const;

  const Terminal* terminal_;
  bool is_faded_ = false;
  int x_ = 0;
  int y_ = 0;
  int width_;
  int height_;
};

}  // namespace fray::terminal
