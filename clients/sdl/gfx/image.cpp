#include "fray/gfx/image.hpp"

#include <memory>
#include <stdexcept>

#include <fmt/format.h>
#include <png.h>

namespace fray::sdl {

Image decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&png, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) throw std::runtime_error(fmt::format("the image is damaged: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (std::max(png.width, png.height) > longest_image_side) {
    throw std::runtime_error(fmt::format("a side of the image is over {} pixels", longest_image_side));
  }
  png.format = PNG_FORMAT_RGBA;
  // Or an image of 16 bits that names no gamma would be taken as linear, and come out pale.
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  image.pixels.resize(std::size_t{png.width} * png.height);
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

}  // namespace fray::sdl
