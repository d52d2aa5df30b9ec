#include <algorithm>

#include "panels.hpp"

namespace fray::terminal {
namespace {

constexpr int help_columns = 72;
constexpr int key_columns = 18;

struct Entry {
  std::string name;
  std::string meaning;

  friend bool operator==(const Entry&, const Entry&) = default;
};

void describe(std::vector<Entry>& entries, const std::vector<protocol::Ability>& abilities) {
  for (const protocol::Ability& ability : abilities) {
    Entry entry{client::capitalised(ability.title), ability.description};
    if (!entry.meaning.empty() && std::ranges::find(entries, entry) == entries.end())
      entries.push_back(std::move(entry));
  }
}

}  // namespace

void draw_help(Area area, const client::Match& match) {
  std::vector<Entry> entries;
  for (const auto& [keys, meaning] : client::key_help()) entries.push_back({std::string(keys), std::string(meaning)});
  if (const protocol::Entity* mine = match.my_actor()) {
    describe(entries, mine->skills);
    describe(entries, mine->items);
  }
  Area inside =
      area.centred(help_columns, static_cast<int>(entries.size()) + 3 + frame_rows).framed("Help", style::accent);
  for (const auto& [name, meaning] : entries) {
    Area row = inside.cut_top(1);
    row.cut_left(key_columns).write(name, style::accent);
    row.write(meaning);
  }
  inside.row(1).write("A free skill or item leaves your turn open. The ledger", style::faint);
  inside.row(2).write("lists what each one asked for, and what was applied.", style::faint);
}

}  // namespace fray::terminal
