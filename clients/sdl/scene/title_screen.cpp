#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr std::array<std::string_view, 7> logo_rows{"###### #####   ####  ##  ##",  //
                                                    "##     ##  ## ##  ## ##  ##",  //
                                                    "##     ##  ## ##  ## ##  ##",  //
                                                    "#####  #####  ######  #### ",  //
                                                    "##     ## ##  ##  ##   ##  ",  //
                                                    "##     ##  ## ##  ##   ##  ",  //
                                                    "##     ##  ## ##  ##   ##  "};

// From 0 to 1, and the same for the same brick.
float wear_of(int column, int row) {
  const auto mixed = (static_cast<unsigned>(column) * 73'856'093U) ^ (static_cast<unsigned>(row) * 19'349'663U);
  return real((mixed >> 7) % 16) / 16;
}

void draw_wall(Canvas& canvas, Point torch) {
  constexpr Point brick{72, 36};
  const Rect screen = canvas.bounds();
  for (int row = 0; real(row) * brick.y < screen.h; ++row) {
    for (int column = -1; real(column) * brick.x < screen.w; ++column) {
      const Rect area{(real(column) + (real(row % 2) / 2)) * brick.x, real(row) * brick.y, brick.x - 3, brick.y - 3};
      const float gloom = std::min(length(area.centre() - torch) / (screen.w * 0.62F), 1.F);
      const Color stone = Color::hex(0x3b3140).mixed(Color::hex(0x11131d), std::sqrt(gloom));
      canvas.fill(area, stone.darkened(0.2F * wear_of(column, row)));
    }
  }
}

void draw_logo(Canvas& canvas, Rect area) {
  const float block = std::floor(area.h / 11);
  const Rect whole = Rect::around(area.centre(), block * real(logo_rows[0].size()), block * real(logo_rows.size()));
  for (const bool is_shadow : {true, false}) {
    for (std::size_t row = 0; row < logo_rows.size(); ++row) {
      const Color color = Color::hex(0xffe28a).mixed(Color::hex(0xe2622b), real(row) / 6);
      for (std::size_t column = 0; column < logo_rows[row].size(); ++column) {
        if (logo_rows[row][column] == ' ') continue;
        const Rect piece{whole.x + (real(column) * block), whole.y + (real(row) * block), block, block};
        canvas.fill(is_shadow ? piece.moved({block / 3, block / 2}) : piece, is_shadow ? theme::night : color);
      }
    }
  }
}

}  // namespace

void draw_title_screen(Canvas& canvas, Rect logo) {
  draw_wall(canvas, logo.centre());
  draw_logo(canvas, logo);
}

}  // namespace fray::sdl
