#include "fray/content/tileset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium/crypto_hash_sha256.h>

#include "fray/content/sources.hpp"
#include "fray/content/terrain.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using namespace std::string_view_literals;

// The signature, and the length and name of the first chunk, whose first fields are the width and the height.
constexpr auto png_opening = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"sv;
constexpr auto png_ending = "IEND\xae\x42\x60\x82"sv;

std::int64_t big_endian(std::string_view bytes) {
  std::int64_t number = 0;
  for (const unsigned char byte : bytes) number = (number << 8) | byte;
  return number;
}

std::optional<engine::Size> measure_png(const Node& name, const std::string& path, std::string_view png) {
  if (!png.starts_with(png_opening) || png.find(png_ending, png_opening.size() + 8) == std::string_view::npos) {
    name.fail(fmt::format("{} is not a whole PNG image", quote(path)));
    return {};
  }
  const std::int64_t width = big_endian(png.substr(png_opening.size(), 4));
  const std::int64_t height = big_endian(png.substr(png_opening.size() + 4, 4));
  if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
    name.fail(fmt::format("{} is {} by {} pixels, and a side may be 1 to {}", quote(path), width, height,
                          limits::image_side));
    return {};
  }
  return engine::Size{static_cast<int>(width), static_cast<int>(height)};
}

std::string sha256(std::string_view bytes) {
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

void read_image(const Node& name, const Node& tile, Sources& sources, engine::Tileset& tileset) {
  const auto tile_size = read_size(tile, 1, limits::image_side);
  const auto path = sources.locate(name);
  const auto png = path ? sources.image(name, *path) : std::nullopt;
  const auto size = png ? measure_png(name, *path, *png) : std::nullopt;
  if (!size || !tile_size) return;
  if (size->width % tile_size->width != 0 || size->height % tile_size->height != 0) {
    return tile.fail(fmt::format("the image is {} by {} pixels, which tiles of {} by {} do not fill without gaps",
                                 size->width, size->height, tile_size->width, tile_size->height));
  }
  tileset.file = *path;
  tileset.hash = sha256(*png);
  tileset.tile = *tile_size;
  tileset.tiles = (size->width / tile_size->width) * (size->height / tile_size->height);
}

}  // namespace

std::optional<engine::Tileset> read_tileset(const Node& node, Sources& sources) {
  if (!node) return {};
  // Until the image is known to be good, no sprite is blamed for lying outside it.
  std::optional<engine::Tileset> tileset = engine::Tileset{.tiles = limits::image_side * limits::image_side};
  node.fields([&](Fields& fields) {
    const Node image = fields.required("image");
    read_image(image, fields.required("tile"), sources, *tileset);
    fields.optional("terrain").fields([&](Fields& terrain) {
      for (std::size_t index = 0; index < built_in_terrain.size(); ++index) {
        const auto sprite = read_sprite(terrain.optional(built_in_terrain[index]), tileset);
        if (sprite) tileset->terrain[static_cast<engine::Tile>(index)] = *sprite;
      }
    });
  });
  return tileset;
}

std::optional<int> read_sprite(const Node& node, const std::optional<engine::Tileset>& tileset) {
  if (tileset) return node.number(0, tileset->tiles - 1);
  if (node) node.fail(R"(a sprite needs a "tileset" in pack.json)");
  return {};
}

}  // namespace fray::content
