#pragma once

#include <memory>
#include <string>

#include "fray/gfx/image.hpp"

namespace fray::sdl {

enum class Face : std::uint8_t { regular, bold, glyph };

// A piece of text in white, cut to its ink.
struct Lettering {
  Image image;
  // From the pen on the baseline to the image's top left corner.
  Point offset;
  float advance = 0;
  // How large to draw the image. It is not 1 for a font that comes in one size, as those of emoji do.
  float zoom = 1;
};

// The system's fonts. Each character comes from the best one that has it.
class Fonts {
 public:
  // `family` may be empty, for the user's own choice. Throws std::runtime_error if there is no font.
  explicit Fonts(const std::string& family = {});
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;
  ~Fonts();

  // The start of `text` that is shaped as one: a word, or a phrase that runs from right to left. Never empty, unless
  // `text` is.
  std::string_view first_piece(std::string_view text, Face face);
  Lettering render(std::string_view piece, Face face, int pixels);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace fray::sdl
