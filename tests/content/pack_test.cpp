#include "fray/content/pack.hpp"

#include <gtest/gtest.h>

#include "fray/content/limits.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "fray/support/files.hpp"

namespace fray::content {
namespace {

constexpr const char* byte_order_mark = "\xEF\xBB\xBF";

std::string primer_text() { return kit::read_whole(kit::source_path("server/packs/primer/pack.json")); }

std::shared_ptr<const Pack> from_folder(const std::string& text) {
  const kit::TempFolder folder;
  folder.write("pack.json", text);
  return load_pack(folder.path());
}

// The parts of a kind that can be copied out of its pack.
struct Outline {
  engine::Hp max_hp = 0;
  engine::Look look;
};

Outline actor_with(const std::string& fields) {
  const engine::Setup setup = kit::setup_of({.map = {"A"}, .actors = R"("A": {)" + fields + "}"});
  const engine::ActorKind& kind = setup.pack->actors.at("A");
  return {kind.max_hp, kind.look};
}

TEST(Pack, ThePrimerLoads) {
  const auto pack = load_pack(kit::source_path("server/packs/primer"))->rules;
  EXPECT_EQ(pack->name, "primer");
  EXPECT_EQ(pack->scenarios.at("cellar").seats, 2);
  EXPECT_EQ(pack->scenarios.at("cellar").spawns.at(1).energy, 500);
  EXPECT_EQ(pack->scenarios.at("shrine").spawns.at(0).hp, 90);
  EXPECT_EQ(pack->actors.at("cleric").skills.at(3), &pack->skills.at("mend"));
  EXPECT_EQ(pack->actors.at("cleric").items.at(0).count, 3);
  EXPECT_EQ(pack->skills.at("blood_pact").title, "blood pact");
}

TEST(Pack, AByteOrderMarkAndCrlfLeaveTheHashAsItWas) {
  std::string windows = byte_order_mark;
  for (const char byte : primer_text()) windows += byte == '\n' ? "\r\n" : std::string(1, byte);
  EXPECT_EQ(from_folder(windows)->hash, from_folder(primer_text())->hash);
}

TEST(Pack, CommentsChangeTheHashButNotTheGame) {
  const auto commented = from_folder("// a game\n/* of three\nscenarios */" + primer_text() + "// the end");
  EXPECT_NE(commented->hash, from_folder(primer_text())->hash);
  EXPECT_EQ(commented->rules->scenarios.size(), 3U);
}

TEST(Pack, APinnedCopyLoadsAgainWithTheSameHash) {
  const auto pack = from_folder(std::string(byte_order_mark) + byte_order_mark + primer_text());
  EXPECT_EQ(load_pack(pack->files, "pinned")->hash, pack->hash);
}

TEST(Pack, IsRefusedIfItsPinnedCopyWouldBeTooLarge) {
  std::string text = primer_text();
  text.resize(limits::pack_bytes, ' ');
  EXPECT_THROW(from_folder(text), InvalidPack);
}

TEST(Pack, AFolderWithoutOneIsAFileError) { EXPECT_THROW(load_pack(kit::TempFolder().path()), FileError); }

TEST(Pack, NumbersMayBeTextOrEndInPointZero) {
  for (const std::string hp : {"30", "30.0", R"("30")", R"("30.0")", "3e1"}) {
    EXPECT_EQ(actor_with(R"("hp": )" + hp).max_hp, 30) << hp;
  }
}

TEST(Pack, GlyphsMayBeWide) {
  for (const std::string glyph : {"竜", "🐉", "👨‍👩‍👧", "1️⃣"}) {
    EXPECT_EQ(actor_with(R"("glyph": ")" + glyph + "\"").look.glyph, glyph);
  }
}

TEST(Pack, AColourMayBeShortOrInCapitals) { EXPECT_EQ(actor_with(R"("color": "#F80")").look.color, "#ff8800"); }

}  // namespace
}  // namespace fray::content
