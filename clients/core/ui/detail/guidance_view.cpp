#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/rounds.hpp"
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
    // Speed means nothing under phases.
    const std::string speed = match.in_phases() ? "" : fmt::format(", speed {}", entity.speed);
    lines.push_back({fmt::format("{}, {}/{} HP{}", label, entity.hp, entity.max_hp, speed), Tone::notice});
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

std::string ground_text(const protocol::State& state, Cell cell) {
  const Terrain terrain = terrain_at(state, cell);
  const bool is_remembered = terrain != Terrain::none && !is_in_sight(state, cell);
  if (const protocol::Terrain* own = own_terrain_at(state, cell))
    return description_of(*own) + (is_remembered ? " Out of sight." : "");
  return fmt::format("{}{}", title_of(terrain), is_remembered ? ", out of sight" : "");
}

std::vector<Sentence> things_at(const Match& match, Cell cell) {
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
  return lines;
}

std::vector<Sentence> look_at(const Match& match, Cell cell, bool names_floor) {
  std::vector<Sentence> lines = things_at(match, cell);
  if (terrain_at(match.state, cell) == Terrain::floor && (!names_floor || !lines.empty())) return lines;
  lines.push_back({ground_text(match.state, cell), Tone::notice});
  return lines;
}

std::vector<Sentence> look_of(const Play& play) {
  const Match& match = play.match();
  if (play.aim && match.has_map() && play.aim->ability().target != "reserve")
    return play.has_cursor() ? things_at(match, play.aim->cursor())
                             : look_at(match, play.aim->cursor(), /*names_floor=*/true);
  if (play.is_watching()) return {};
  if (const std::optional<Thing> thing = play.aim ? std::nullopt : play.highlighted()) {
    return {{label_of(*thing->ability), Tone::notice},
            {description_of(*thing->ability, match.has_map(), thing->kind == Thing::Kind::card)}};
  }
  std::vector<Sentence> lines;
  if (const Entity* entity = find_entity(match.state, play.aim ? play.aim->target() : play.hovered_entity)) {
    describe(lines, match, *entity);
  } else if (play.has_cursor()) {
    // The cursor rests on the selected actor, whose card is on the screen anyway.
    if (play.subject() == nullptr || !covers(*play.subject(), play.cursor)) lines = things_at(match, play.cursor);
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

// Empty unless the player has sealed a choice, or knows that a rival has.
Sentence sealing_news(const Session& session) {
  const Match& match = session.match();
  std::vector<std::string> sealed;
  for (const protocol::Action& choice : sealed_choices(session)) sealed.push_back(choice_text(match, choice));
  if (!sealed.empty()) return {"Sealed: " + joined(sealed) + ". Backspace takes it back.", Tone::notice};
  std::vector<int> seats;
  for (int seat = 0; seat < match.state.seats; ++seat) {
    if (choice_note(session, seat).tone == Tone::good) seats.push_back(seat);
  }
  if (seats.empty()) return {};
  return {names_of_seats(match, seats) + (seats.size() == 1 ? " has chosen." : " have chosen."), Tone::notice};
}

Sentence aiming_situation(const Play& play) {
  const Match& match = play.match();
  if (play.aim->is_look()) return {};
  const std::optional<Question> question = play.in_view();
  if (const std::string why = question ? play.session.previews.refusal_of(*question) : ""; !why.empty())
    return {as_sentence(why), Tone::bad};
  if (play.aim->action().kind == "attack" && play.has_cursor())
    return {"Enter or a click strikes. Esc goes back.", Tone::notice};
  if (play.aim->ability().target == "reserve" && match.has_rounds()) return {"Choose whom to send in.", Tone::notice};
  if (play.aim->action().kind == "attack") return {"Choose whom to attack.", Tone::notice};
  const protocol::Ability& ability = play.aim->ability();
  return {joined({"Aim " + ability.title + '.', ability.description}, " "), Tone::notice};
}

Sentence situation(const Play& play) {
  const Match& match = play.match();
  if (play.aim) return aiming_situation(play);
  if (play.session.pacing.holds_player()) return {};
  if (match.playback && match.playback->step == match.playback->steps) {
    if (match.state.status != "finished") return {as_sentence(match.playback->warning), Tone::bad};
    return {outcome(match).text, Tone::notice};
  }
  if (Sentence line = hold_up(play.session); !line.text.empty()) return line;
  if (const Entity* bound = match.must_answer_for())
    return {as_sentence(bound->prompts.front().title) + " Press Enter to choose.", Tone::notice};
  if (Sentence line = sealing_news(play.session); !line.text.empty() && !match.paused) return line;
  if (play.shows_all_threats && play.session.threats.is_partial())
    return {"The threat of the furthest enemies is not shown.", Tone::notice};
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
  if (play.aim->is_look() && play.actor() != nullptr && play.match().has_map() && !play.match().has_rounds() &&
      !play.has_cursor())
    hints.push_back(hint(key::enter, "travel there"));
  hints.push_back(hint(key::escape, "back"));
  if (!play.aim->is_look() || !play.match().has_map() || teammates(play.match()).empty()) return hints;
  if (play.aim->watched() != nullptr) hints[1] = hint(key::view_friend, "next");
  if (play.aim->watched() != nullptr && play.actor() != nullptr) hints.push_back(hint(key::follow, "follow"));
  hints.push_back(hint(key::ping, "ping"));
  return hints;
}

// What Enter would do where the cursor is. Empty if nothing.
std::string meaning_of_enter(const Play& play) {
  const Entity* there = living_actor_at(play.match().state, play.cursor);
  if (there == play.actor()) return "actions";
  if (there != nullptr && play.match().is_mine(*there)) return "select";
  if (std::ranges::count(play.foes_in_range(), there) > 0) return "attack";
  return std::ranges::count(play.cells_in_reach(), play.cursor) > 0 ? "march" : "";
}

void add_cursor_hints(std::vector<Hint>& hints, const Play& play) {
  const Hint threat = hint(key::threat, play.shows_all_threats ? "hide threat" : "threat");
  if (!play.match().is_my_turn()) return void(hints.insert(hints.end(), {{0, "arrows", "look"}, threat}));
  if (std::string meaning = meaning_of_enter(play); !meaning.empty())
    hints.push_back(hint(key::enter, std::move(meaning)));
  if (play.can_undo_march()) {
    hints.push_back(hint(key::escape, "undo move"));
  } else {
    hints.push_back({0, "arrows", "cursor"});
  }
  if (!play.foes_in_range().empty()) hints.push_back(hint(key::attack, "attack"));
  if (play.can_wait()) hints.push_back(hint(key::wait, "wait"));
  if (yet_to_act(play.match()).size() > 1) hints.push_back(hint(key::tab, "next"));
  hints.insert(hints.end(), {threat, hint(key::end_turn, "end turn")});
}

void add_roaming_hints(std::vector<Hint>& hints, const Match& match) {
  if (!moves_freely(match)) return;
  if (match.state.fog) hints.push_back(hint(key::explore, "explore"));
  if (teammates(match).empty()) return;
  hints.insert(hints.end(), {hint(key::follow, "follow"), hint(key::view_friend, "friends")});
}

void add_turn_hints(std::vector<Hint>& hints, const Hud& hud, const Play& play) {
  const Match& match = play.match();
  if (!sealed_choices(play.session).empty()) hints.push_back(hint(key::withdraw, "take back"));
  if (play.has_cursor()) return add_cursor_hints(hints, play);
  if (match.has_rounds() && !match.is_my_turn()) return;
  if (play.chooses_from_list() && !hud.hand) {
    hints.insert(hints.end(), {{0, "arrows", "compare"}, {0, "1-9", "choose"}});
    if (!play.foes_in_range().empty()) hints.push_back(hint(key::attack, "attack"));
    return;
  }
  const auto offers_cancel = [](const protocol::Action& action) { return action.kind == "cancel"; };
  if (std::ranges::any_of(match.state.legal, offers_cancel)) hints.push_back(hint(key::cancel, "cancel"));
  if (!hud.orders.empty() && !match.has_rounds()) hints.push_back(hint(key::withdraw, "withdraw"));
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
  add_roaming_hints(hints, match);
}

std::vector<Hint> highlight_hints(const Hud& hud, const Play& play) {
  const bool is_in_hand = hud.hand && !play.match().has_map();
  if (play.chooses_from_list() && !is_in_hand)
    return {{0, "arrows", "next"}, hint(key::enter, "choose"), hint(key::escape, "back")};
  return {
      {0, is_in_hand ? "←→" : "[ ]", "next"}, hint(key::enter, is_in_hand ? "play" : "use"), hint(key::escape, "back")};
}

std::vector<Hint> hints_of(const Hud& hud, const Play& play) {
  if (play.entry) return {hint(key::enter, "send"), hint(key::escape, "back")};
  if (play.aim) return aiming_hints(play);
  if (play.highlight && !play.highlight->by_pointer) return highlight_hints(hud, play);
  const Match& match = play.match();
  std::vector<Hint> hints{hint(key::help, "help")};
  if (const auto waiting = std::ssize(play.session.own_matches.calling(match.code)); waiting > 0)
    hints.push_back(hint(key::own_matches, counted(waiting, "other turn")));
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
  if (play.session.pacing.holds_player())
    return {hint(key::enter, "skip"), hint(key::help, "help"), hint(key::chat, "chat")};
  if (match.state.status == "finished") hints.push_back(hint(key::enter, "outcome"));
  if (can_hurry_anyone(match)) hints.push_back(hint(key::hurry, "hurry"));
  if (match.must_answer_for() != nullptr) {
    hints.push_back(hint(key::enter, "choose"));
  } else if (play.actor() == nullptr) {
    hints.push_back(hint(key::tab, "follow another"));
  } else if (!match.in_real_time()) {
    add_turn_hints(hints, hud, play);
  } else {
    const Hint skills{0, "1-9", play.session.settings.tells_held_keys ? "hold to use" : "skill on/off"};
    hints.insert(hints.end(), {{0, "arrows", "move"}, skills, hint(key::pause, "pause")});
  }
  if (!play.has_cursor()) hints.push_back(hint(key::look, "look"));
  if (!play.can_undo_march() || !play.has_cursor()) hints.push_back(hint(key::escape, "menu"));
  hints.insert(hints.end(), {hint(key::sheet, "skills"), hint(key::inventory, "items"), hint(key::chat, "chat")});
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
  if (play.pages.empty() && hud.notice.text.empty() && !play.entry && !play.aim)
    hud.notice = play.session.own_matches.news(play.match().code);
  hud.look = look_of(play);
  const std::optional<Cell> cell = play.aim ? play.aim->cursor() : play.pointed_at();
  if (play.has_cursor() && cell) hud.ground = ground_text(play.match().state, *cell);
  if (play.entry) hud.entry = Row{Row::Kind::field, play.entry->team ? "To your team" : "Say", play.entry->text};
  hud.hints = hints_of(hud, play);
}

}  // namespace fray::client::ui::detail
