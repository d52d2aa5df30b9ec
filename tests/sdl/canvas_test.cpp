#include "fray/gfx/canvas.hpp"

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"

namespace fray::sdl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Drawing : public testing::Test {
 protected:
  Drawing() { canvas.begin({800, 600}, 1); }

  std::vector<Vertex> lettering() const { return canvas.layers().back().quads[static_cast<int>(Sheet::atlas)]; }

  std::vector<std::string_view> pieces_of(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (; !text.empty(); text.remove_prefix(pieces.back().size()))
      pieces.push_back(fonts.first_piece(text, Face::regular));
    return pieces;
  }

  std::vector<Color> pixels_of(std::string_view piece) { return fonts.render(piece, Face::regular, 20).image.pixels; }

  Fonts fonts;
  Canvas canvas{fonts, 512};
};

TEST_F(Drawing, TenThousandGlyphsOfMixedLooksAreOneBatch) {
  for (int index = 0; index < 10'000; ++index) {
    const float size = real(4 + (index % 30));
    canvas.glyph(index % 2 == 0 ? "o" : "*", {real(index % 700), real(index % 500), size, size},
                 Color::hex(index * 997));
  }
  EXPECT_EQ(canvas.layers().size(), 1);
  EXPECT_EQ(lettering().size(), 40'000);
  EXPECT_FALSE(canvas.atlas().is_full());
}

TEST_F(Drawing, WhatLiesOutsideItsLayerIsLeftOut) {
  canvas.layer({0, 0, 100, 100});
  canvas.glyph("@", {200, 0, 20, 20}, {});
  EXPECT_TRUE(lettering().empty());
}

TEST_F(Drawing, CharactersThatTheMainFontLacksComeFromAnother) {
  // Two that no font has would be the same box.
  EXPECT_NE(pixels_of("波"), pixels_of("山"));
  EXPECT_THAT(pieces_of("Bo波山 x"), ElementsAre("Bo", "波山", " ", "x"));
}

TEST_F(Drawing, APhraseThatRunsLeftwardsIsShapedWhole) {
  EXPECT_THAT(pieces_of("hi שלום עולם ok"), ElementsAre("hi", " ", "שלום עולם", " ", "ok"));
  // Arabic letters join, and are then narrower than each alone.
  EXPECT_LT(canvas.measure("ببب", {}), 2.5F * canvas.measure("ب", {}));
}

TEST_F(Drawing, AnAccentStaysWithItsLetter) { EXPECT_THAT(pieces_of("e\u0301e"), ElementsAre("e\u0301e")); }

TEST_F(Drawing, ControlsAndBadBytesAreShownAsReplacementMarks) {
  EXPECT_THAT(pieces_of("a\x1b\xff"), ElementsAre("a", "\x1b", "\xff"));
  EXPECT_EQ(pixels_of("\x1b"), pixels_of("\ufffd"));
  EXPECT_EQ(pixels_of("\xff"), pixels_of("\ufffd"));
}

TEST_F(Drawing, TextWrapsBetweenWordsAndWithinThoseThatAreTooLong) {
  EXPECT_THAT(canvas.wrap("The rat bites you.", {}, canvas.measure("The rat bit", {})),
              ElementsAre("The rat", "bites you."));
  EXPECT_THAT(canvas.wrap("波波波波波", {}, canvas.measure("波", {}) * 2.5F), ElementsAre("波波", "波波", "波"));
  EXPECT_THAT(canvas.wrap("ab", {}, 0), ElementsAre("a", "b"));
}

TEST_F(Drawing, TextThatIsTooWideStaysWithinItsArea) {
  canvas.text(std::string(300, 'W'), {10, 10, 100, 20}, {}, {});
  ASSERT_FALSE(lettering().empty());
  for (const Vertex& corner : lettering()) EXPECT_LE(corner.at.x, 111);
}

TEST_F(Drawing, ADenseDisplayGetsLargerLetteringNotStretchedLettering) {
  const auto source_width = [&](float scale) {
    canvas.begin({800, 600}, scale);
    canvas.text("Fray", {0, 0, 200, 20}, {}, {});
    return lettering()[1].source.x - lettering()[0].source.x;
  };
  EXPECT_NEAR(source_width(2) / source_width(1), 2, 0.15);
}

TEST_F(Drawing, AFullAtlasStartsAfreshWithTheNextFrame) {
  for (int number = 0; number < 1000; ++number) canvas.measure(std::to_string(number), {40});
  ASSERT_TRUE(canvas.atlas().is_full());
  canvas.begin({800, 600}, 1);
  canvas.text("999", {0, 0, 200, 50}, {40}, {});
  EXPECT_EQ(lettering().size(), 4);
}

TEST(Png, KeepsTransparencyAndRefusesACutFile) {
  const std::string png = kit::read_whole(kit::source_path("server/packs/dungeon/tiles.png"));
  const Image image = decode_png(png);
  EXPECT_EQ(image.at(0, 0).alpha, 255);
  EXPECT_EQ(image.at(image.width - 1, image.height - 1).alpha, 0);
  EXPECT_THAT([&] { decode_png(png.substr(0, png.size() / 2)); },
              ThrowsMessage<std::runtime_error>(HasSubstr("damaged")));
}

}  // namespace
}  // namespace fray::sdl
