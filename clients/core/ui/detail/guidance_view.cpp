#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/views.hpp"

// What the HUD tells the player about where they point and what they could press.
namespace fray::client::ui::detail {
namespace {

using protocol::Entity;

constexpr std::size_t most_things_described = 4;

Hint hint(Key key, std::string meaning) { return {key, name_of(key), std::move(meaning)}; }

void describe(std::vector<Sentence>& lines, const Match& match, const Entity& entity) {
  const std::string label = label_of(match, entity);
  if (entity.alive) {
    lines.push_back(
        {fmt::format("{}, {}/{} HP, speed {}", label, entity.hp, entity.max_hp, entity.speed), Tone::notice});
  } else if (entity.is_actor()) {
    lines.push_back({label + ", dead", Tone::notice});
    return;
  } else {
    lines.push_back({entity.count > 1 ? fmt::format("{} ×{}", label, entity.count) : label, Tone::notice});
  }
  for (std::string& text : labels_of(entity.variables)) lines.push_back({std::move(text), Tone::notice});
  if (!entity.description.empty()) lines.push_back({entity.description});
  for (const protocol::Zone& zone : entity.zones) {
    const bool is_one_card = is_hand(zone) && zone.items.size() == 1;
    if (zone.count > 0)
      lines.push_back({joined({label_of(zone), is_one_card ? zone.items.front().description : ""}, ". ")});
  }
  for (const protocol::Status& status : entity.statuses) {
    const Sentence name = label_of(status);
    lines.push_back({joined({name.text, status.description}, ": "), name.tone});
  }
  for (const protocol::Windup& windup : entity.windups) {
    lines.push_back({fmt::format("Its {} goes off in {}.", title_or(windup.title, windup.skill),
                                 counted(windup.fires - match.state.tick, "tick")),
                     Tone::bad});
  }
}

bool is_in_sight(const protocol::State& state, Cell cell) {
  return !state.fog || std::ranges::any_of(state.visible, [&](const protocol::Run& run) {
    return run[1] == cell[1] && cell[0] >= run[0] && cell[0] < run[0] + run[2];
  });
}

std::vector<Sentence> look_at(const Match& match, Cell cell, bool names_floor) {
  const protocol::State& state = match.state;
  std::vector<const Entity*> things;
  for (const Entity& entity : state.entities) {
    if (entity.reserve) continue;
    const auto [x, y] = entity.position(static_cast<double>(state.tick));
    const Cell inside = minus(cell, {static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))});
    if (inside[0] >= 0 && inside[0] < entity.size[0] && inside[1] >= 0 && inside[1] < entity.size[1])
      things.push_back(&entity);
  }
  std::ranges::sort(things, {}, [](const Entity* thing) { return std::pair(!thing->alive, thing->id); });
  things.resize(std::min(things.size(), most_things_described));
  std::vector<Sentence> lines;
  for (const Entity* thing : things) describe(lines, match, *thing);
  const Terrain terrain = terrain_at(state, cell);
  if (terrain == Terrain::floor && (!names_floor || !lines.empty())) return lines;
  const bool is_remembered = terrain != Terrain::none && !is_in_sight(state, cell);
  lines.push_back({fmt::format("{}{}", title_of(terrain), is_remembered ? ", out of sight" : ""), Tone::notice});
  return lines;
}

std::vector<Sentence> look_of(const Play& play) {
  const Match& match = play.match();
  if (play.aim && match.has_map() && play.aim->ability().target != "reserve")
    return look_at(match, play.aim->cursor(), /*names_floor=*/true);
  if (const std::optional<Thing> thing = play.aim ? std::nullopt : play.highlighted()) {
    return {{label_of(*thing->ability), Tone::notice},
            {description_of(*thing->ability, match.has_map(), thing->kind == Thing::Kind::card)}};
  }
  std::vector<Sentence> lines;
  if (const Entity* entity = find_entity(match.state, play.aim ? play.aim->target() : play.hovered_entity)) {
    describe(lines, match, *entity);
  } else if (play.hovered && terrain_at(match.state, *play.hovered) != Terrain::none) {
    lines = look_at(match, *play.hovered, /*names_floor=*/false);
  }
  return lines;
}

// Empty unless a teammate is being hurried, or could be and is away.
Sentence hold_up(const Session& session) {
  const Match& match = session.match();
  for (int seat = 0; seat < match.state.seats; ++seat) {
    const std::string left = session.countdowns.hurry_of(match, seat, Clock::now());
    if (!left.empty() && match.waits_for(seat)) {
      return {fmt::format("A bot stands in for {} in {}.", seat_name(match, seat), left), Tone::notice};
    }
    if (match.can_hurry(seat) && is_away(match, seat)) {
      return {seat_name(match, seat) + " is away: press ! to let a bot stand in.", Tone::notice};
    }
  }
  return {};
}

bool can_hurry_anyone(const Match& match) {
  return std::ranges::any_of(match.players,
                             [&](const protocol::Player& player) { return match.can_hurry(player.seat); });
}

Sentence situation(const Play& play) {
  const Match& match = play.match();
  if (play.aim) {
    if (play.aim->is_look()) return {};
    const std::optional<Question> question = play.in_view();
    if (const std::string why = question ? play.session.previews.refusal_of(*question) : ""; !why.empty())
      return {as_sentence(why), Tone::bad};
    if (play.aim->action().kind == "attack") return {"Choose whom to attack.", Tone::notice};
    const protocol::Ability& ability = play.aim->ability();
    return {joined({"Aim " + ability.title + '.', ability.description}, " "), Tone::notice};
  }
  if (match.playback && match.playback->step == match.playback->steps) {
    if (match.state.status != "finished") return {as_sentence(match.playback->warning), Tone::bad};
    return {outcome(match).text, Tone::notice};
  }
  if (Sentence line = hold_up(play.session); !line.text.empty()) return line;
  const Entity* actor = play.actor();
  if (actor == nullptr) return {};
  if (match.paused) return {"The match is paused: p resumes it.", Tone::notice};
  if (!actor->prompts.empty())
    return {capitalised(actor->prompts.front().title) + ": press o to choose.", Tone::notice};
  for (const Entity& entity : match.state.entities) {
    if (entity.count > 0 && covers(*actor, entity.cell()))
      return {capitalised(entity.title) + ": press g to pick it up.", Tone::notice};
  }
  const Terrain ground = terrain_at(match.state, actor->cell());
  if (ground != Terrain::stairs_down && ground != Terrain::stairs_up) return {};
  return {fmt::format("{}: press {} to take them.", title_of(ground), glyph_of(ground).text), Tone::notice};
}

std::vector<Hint> aiming_hints(const Play& play) {
  std::vector<Hint> hints{{0, "arrows", play.aim->is_look() ? "look" : "aim"}, hint(key::tab, "next")};
  if (!play.aim->is_look()) hints.push_back(hint(key::enter, "confirm"));
  if (play.aim->is_look() && play.actor() != nullptr && play.match().has_map())
    hints.push_back(hint(key::enter, "travel there"));
  hints.push_back(hint(key::escape, "back"));
  if (!play.aim->is_look() || !play.match().has_map() || teammates(play.match()).empty()) return hints;
  if (play.aim->watched() != nullptr) hints[1] = hint(key::view_friend, "next");
  if (play.aim->watched() != nullptr && play.actor() != nullptr) hints.push_back(hint(key::follow, "follow"));
  hints.push_back(hint(key::ping, "ping"));
  return hints;
}

void add_turn_hints(std::vector<Hint>& hints, const Hud& hud, const Play& play) {
  const Match& match = play.match();
  const auto offers_cancel = [](const protocol::Action& action) { return action.kind == "cancel"; };
  if (std::ranges::any_of(match.state.legal, offers_cancel)) hints.push_back(hint(key::cancel, "cancel"));
  if (!hud.orders.empty()) hints.push_back(hint(key::withdraw, "withdraw"));
  if (hud.hand) hints.push_back({0, "1-9", "play"});
  if (hud.hand && !match.has_map()) hints.push_back({0, "←→", "read"});
  if (match.has_map()) hints.push_back({0, "arrows", "move"});
  const bool can_attack = !ways_of(match, play.actor()->id, {.kind = "attack"}).empty();
  if (!match.has_map() && (can_attack || !hud.hand)) hints.push_back(hint(key::attack, "attack"));
  const auto is_at_hand = [&](const Entity& entity) { return match.is_mine(entity) && !entity.reserve; };
  const bool leads_several = std::ranges::count_if(match.state.entities, is_at_hand) > 1;
  if (leads_several) hints.push_back(hint(key::tab, "next hero"));
  if (leads_several || hud.hand || !play.can_wait()) hints.push_back(hint(key::end_turn, "end turn"));
  if (!hud.piles.empty()) hints.push_back(hint(key::zones, "piles"));
  if (!moves_freely(match) && play.can_wait() && !hud.hand) hints.push_back(hint(key::wait, "wait"));
  if (!moves_freely(match)) return;
  if (match.state.fog) hints.push_back(hint(key::explore, "explore"));
  if (teammates(match).empty()) return;
  hints.insert(hints.end(), {hint(key::follow, "follow"), hint(key::view_friend, "friends")});
}

std::vector<Hint> hints_of(const Hud& hud, const Play& play) {
  if (play.entry) return {hint(key::enter, "send"), hint(key::escape, "back")};
  if (play.aim) return aiming_hints(play);
  if (play.highlight && !play.highlight->by_pointer) {
    const bool is_in_hand = hud.hand && !play.match().has_map();
    return {{0, is_in_hand ? "←→" : "[ ]", "next"},
            hint(key::enter, is_in_hand ? "play" : "use"),
            hint(key::escape, "back")};
  }
  const Match& match = play.match();
  std::vector<Hint> hints{hint(key::help, "help")};
  if (match.playback) {
    hints.insert(hints.end(), {hint(U' ', play.replay_controls.is_playing() ? "pause" : "play"),
                               {0, "←→", "step"},
                               {0, "↑↓", "speed"},
                               {0, "0-9", "jump"},
                               hint(key::view, "view"),
                               hint(key::fork, "fork"),
                               hint(key::escape, "menu"),
                               hint(key::tab, "follow another"),
                               hint(key::look, "look")});
    return hints;
  }
  if (match.state.status == "finished") hints.push_back(hint(key::enter, "outcome"));
  if (can_hurry_anyone(match)) hints.push_back(hint(key::hurry, "hurry"));
  if (play.actor() == nullptr) {
    hints.push_back(hint(key::tab, "follow another"));
  } else if (!match.in_real_time()) {
    add_turn_hints(hints, hud, play);
  } else {
    const Hint skills{0, "1-9", play.session.settings.tells_held_keys ? "hold to use" : "skill on/off"};
    hints.insert(hints.end(), {{0, "arrows", "move"}, skills, hint(key::pause, "pause")});
  }
  hints.insert(hints.end(), {hint(key::look, "look"), hint(key::escape, "menu"), hint(key::sheet, "skills"),
                             hint(key::inventory, "items"), hint(key::chat, "chat")});
  return hints;
}

}  // namespace

std::string banner_of(const Play& play) {
  const Match& match = play.match();
  if (!match.seat || match.state.status != "running") return {};
  if (const protocol::message::Hurry* hurry = match.hurry_of(*match.seat)) {
    return fmt::format("Act within {}, or a bot stands in: {} is waiting",
                       play.session.countdowns.hurry_of(match, *match.seat, Clock::now()), seat_name(match, hurry->by));
  }
  return match.has_stand_in(*match.seat) && play.actor() != nullptr ? "A bot plays for you: Enter takes over" : "";
}

void add_guidance(Hud& hud, const Play& play) {
  if (play.pages.empty()) hud.notice = play.session.notice.text.empty() ? situation(play) : play.session.notice;
  hud.look = look_of(play);
  if (play.entry) hud.entry = Row{Row::Kind::field, play.entry->team ? "To your team" : "Say", play.entry->text};
  hud.hints = hints_of(hud, play);
}

}  // namespace fray::client::ui::detail
