#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/replay/json_access.hpp"
#include "fray/replay/narration.hpp"
#include "fray/replay/show.hpp"

// It is drawn from the snapshot, and so shows no more than that viewer would be sent.
namespace fray::replay {
namespace {

using nlohmann::json;
using Canvas = std::vector<std::vector<std::string>>;

std::string text_of(const json& object, const char* field) { return printable(object.value(field, "")); }

bool is_in_reserve(const json& entity) { return member(entity, "reserve") == true; }
bool is_living(const json& entity) { return member(entity, "alive") == true; }

int coordinate(const json& entity, std::size_t axis, std::int64_t tick) {
  const double start = entity.at("at").at(axis);
  if (!entity.contains("velocity")) return static_cast<int>(start);
  const auto ticks = static_cast<double>(tick - entity.at("since").get<std::int64_t>());
  return static_cast<int>(std::floor(start + (entity["velocity"].at(axis).get<double>() * ticks)));
}

void draw(Canvas& canvas, const json& entity, std::int64_t tick) {
  const bool is_corpse = member(entity, "alive") == false;
  const std::string glyph = text_of(entity, is_corpse ? "corpse" : "glyph");
  const int left = coordinate(entity, 0, tick);
  const int top = coordinate(entity, 1, tick);
  for (int y = std::max(top, 0); y < top + entity.at("size").at(1).get<int>() && y < std::ssize(canvas); ++y) {
    for (int x = std::max(left, 0); x < left + entity["size"].at(0).get<int>() && x < std::ssize(canvas[y]); ++x) {
      if (!glyph.empty()) canvas[y][x] = glyph;
    }
  }
}

std::string show_map(const json& state) {
  Canvas canvas;
  for (const json& row : state.at("map")) {
    canvas.emplace_back();
    for (const char tile : row.get_ref<const std::string&>()) canvas.back().emplace_back(1, tile);
  }
  if (canvas.empty()) return "";
  for (const bool on_top : {false, true}) {
    for (const json& entity : state.at("entities")) {
      if (is_living(entity) == on_top && !is_in_reserve(entity)) draw(canvas, entity, state.at("tick"));
    }
  }
  std::string text = "\n     ";
  for (std::size_t x = 0; x < canvas.front().size(); ++x) text += static_cast<char>('0' + (x % 10));
  for (std::size_t y = 0; y < canvas.size(); ++y) {
    const std::string row = fmt::to_string(fmt::join(canvas[y], ""));
    if (row.find_first_not_of(' ') != std::string::npos) text += fmt::format("\n{:>4} {}", y, row);
  }
  std::vector<std::string> legend;
  for (const json& kind : member(state, "terrain"))
    legend.push_back(text_of(kind, "glyph") + ' ' + text_of(kind, "name"));
  if (!legend.empty()) text += fmt::format("\n     {}", fmt::join(legend, ", "));
  return text + '\n';
}

// `wand 1 (charges 2), potion 3`. Without a field for the amount, it gives only names.
std::string listed(const json& entries, std::string_view amount) {
  std::vector<std::string> parts;
  for (const json& entry : entries) {
    std::string& part = parts.emplace_back(text_of(entry, "name"));
    if (entry.contains(amount)) part += ' ' + shown(member(entry, amount));
    if (entry.contains("variables")) part += fmt::format(" ({})", listed(entry["variables"], "value"));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string show_list(const json& holder, const char* list, std::string_view amount) {
  return member(holder, list).empty() ? "" : fmt::format("  {}: {}\n", list, listed(holder[list], amount));
}

std::string show_zones(const json& actor) {
  std::string text;
  for (const json& zone : member(actor, "zones")) {
    const std::string items = zone.contains("items") ? listed(zone["items"], "") : shown(zone.at("count")) + " unseen";
    text += fmt::format("  zone {}: {}\n", text_of(zone, "name"), zone.at("count") == 0 ? "empty" : items);
  }
  return text;
}

std::string show_actor(const json& actor, bool has_map, const Names& names) {
  std::string text =
      fmt::format("{} {}, {}", text_of(actor, "glyph"), names.of(actor.at("id")), text_of(actor, "team"));
  if (actor.contains("seat")) text += ", seat " + shown(actor["seat"]);
  if (is_in_reserve(actor)) {
    text += ", in reserve";
  } else if (has_map) {
    text += ", at " + shown(actor.at("at"));
  }
  text +=
      fmt::format(": {}/{} HP{}\n", shown(actor.at("hp")), shown(actor.at("max_hp")), is_living(actor) ? "" : ", dead");
  for (const json& factor : actor.at("ledger")) text += fmt::format("  ledger: {}\n", narrate_factor(factor, names));
  return text + show_list(actor, "statuses", "stacks") + show_list(actor, "resources", "value") +
         show_list(actor, "variables", "value") + show_list(actor, "items", "count") + show_zones(actor);
}

// Whom the match waits for.
std::string show_turns(const json& state) {
  std::string text;
  if (state.contains("round")) text += ", round " + shown(state["round"]);
  if (state.contains("phase")) text += fmt::format(", {}'s phase", text_of(state, "phase"));
  std::vector<std::string> seats;
  for (const json& turn : member(state, "turns")) seats.push_back(shown(turn.at("seat")));
  if (seats.size() > 1) return text + fmt::format(", the turns of seats {}", fmt::join(seats, ", "));
  const json& seat = member(seats.empty() ? state.at("turn") : state["turns"][0], "seat");
  return seat.is_null() ? text : text + fmt::format(", seat {}'s turn", shown(seat));
}

std::string show_choices(const json& state) {
  std::string text;
  for (const json& orders : state.at("orders")) {
    for (const json& choice : member(orders, "choices"))
      text += fmt::format("seat {} has sealed {}\n", shown(orders.at("seat")), shown(choice));
  }
  return text;
}

}  // namespace

std::string show_state(const Cursor& cursor, view::Viewer viewer) {
  const json state = json::parse(state_as_json(cursor, viewer));
  Names names;
  for (const json& entity : state.at("entities")) names.learn(json::array({{{"entity", entity}}}));
  std::string text = fmt::format("after step {} of {}: {}, tick {}", cursor.step(), cursor.timeline()->steps(),
                                 text_of(state, "status"), shown(state.at("tick")));
  text += show_turns(state) + '\n' + show_choices(state);
  text += show_list(state, "variables", "value") + show_map(state) + '\n';
  for (const json& entity : state.at("entities")) {
    if (entity.at("type") == "actor") text += show_actor(entity, !state.at("map").empty(), names);
  }
  return text;
}

}  // namespace fray::replay
