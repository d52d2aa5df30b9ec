#pragma once

#include <set>

#include <gmock/gmock.h>

#include "fray/client/geometry.hpp"
#include "fray/client/ui/app.hpp"
#include "fray/kit/process.hpp"

namespace fray::client::ui {

inline std::u32string keys_for(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }

std::vector<std::string> texts_of(const auto& sentences) {
  std::vector<std::string> texts;
  texts.reserve(sentences.size());
  for (const Sentence& sentence : sentences) texts.push_back(sentence.text);
  return texts;
}

inline std::set<protocol::Cell> cells_where(const Board& board, bool (*holds)(Marks)) {
  std::set<protocol::Cell> cells;
  for (int y = 0; y < board.floor.size[1]; ++y) {
    for (int x = 0; x < board.floor.size[0]; ++x) {
      const protocol::Cell cell{board.floor.at[0] + x, board.floor.at[1] + y};
      if (holds(board.marks_at(cell))) cells.insert(cell);
    }
  }
  return cells;
}

// For each aim of each skill of the client's actor, of which there must be so many.
inline void expect_geometry_of_previews(Client& client, std::size_t least_aims) {
  const protocol::State state = client.match().state;
  const protocol::Entity mage = *client.match().my_actor();
  for (int slot = 0; slot < std::ssize(mage.skills); ++slot) {
    const protocol::Ability& skill = mage.skills[slot];
    const std::vector<protocol::Preview> previews = client.preview_every_aim({.kind = "cast", .slot = slot});
    EXPECT_GE(previews.size(), least_aims);
    for (const protocol::Preview& preview : previews) {
      const protocol::Action& aim = preview.action;
      const std::vector<Cell> cells = aim.dir ? cells_hit(state, mage, skill.area, *aim.dir, skill.range)
                                              : cells_hit(state, mage, skill.area, aim.at.value());
      EXPECT_THAT(cells_in(preview.cells), testing::UnorderedElementsAreArray(cells))
          << skill.name << ' ' << aim.dir.value_or("") << testing::PrintToString(aim.at);
    }
  }
}

// An app as a front end uses it, with ways to wait for it.
class Player : public App {
 public:
  using App::App;

  void await(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!holds()) {
      if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the app never got there");
      poll(std::chrono::milliseconds(2));
    }
  }

  // All in one burst, and then waits for the answers.
  void type(std::u32string_view keys = {}) {
    for (const Key key : keys) press(key);
    await([&] { return !awaits_answer() && !awaits_preview(); });
  }

  void pick(std::string_view label) {
    type();
    const std::vector<Row> rows = menu().value().rows;
    const auto row = std::ranges::find_if(rows, [&](const Row& one) { return one.label.starts_with(label); });
    if (row == rows.end()) throw std::runtime_error("the menu has no " + std::string(label));
    choose(static_cast<int>(row - rows.begin()));
    type();
  }

  bool has_been_called() { return std::ranges::count(take_cues(), Cue::Kind::call, &Cue::kind) > 0; }

  bool shows(Menu::Kind kind) const { return menu() && menu()->kind == kind; }
  const protocol::Entity& me() const { return *match().my_actor(); }

  std::vector<std::string> lines() const { return texts_of(log()); }
};

// A real server with the trials pack and one other.
class AppRig : public testing::Test {
 protected:
  explicit AppRig(const char* other_pack = "tests/clients/belongings")
      : server({"--store", "memory", "--rate-limit", "0", "--pack", kit::source_path("tests/clients/trials"), "--pack",
                kit::source_path(other_pack)}) {}

  Settings as(const std::string& name) const {
    return {.address = server.address(), .name = name, .tokens = folder.path(), .idle_after = {}};
  }

  Settings creating(const std::string& scenario) const {
    Settings settings = as("Aki");
    settings.create = scenario;
    return settings;
  }

  Settings joining(const Player& host) const {
    Settings settings = as("Bo");
    settings.join = host.match().code;
    return settings;
  }

  kit::TempFolder folder;
  kit::Server server;
};

// The same with the rounds pack, where nothing is dwelt on unless a test sets a `beat`.
class RoundsRig : public AppRig {
 protected:
  RoundsRig() : AppRig("tests/clients/rounds") {}

  static Settings paced(Settings settings, std::chrono::milliseconds beat = {}) {
    settings.beat = beat;
    return settings;
  }
};

}  // namespace fray::client::ui
