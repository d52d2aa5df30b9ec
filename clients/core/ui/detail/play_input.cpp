#include <algorithm>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/dialogs.hpp"
#include "fray/client/ui/detail/play.hpp"

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;
using protocol::Entity;

constexpr std::chrono::milliseconds longest_tap{2000};

void look(Play& play) {
  if (const Entity* eyes = play.subject()) play.aim = Aim::look(play.session, eyes->id);
  if (play.aim && !play.match().has_map()) play.aim->next_target(1);
}

void confirm(Play& play) {
  if (play.match().state.status == "finished") return play.pages.open(outcome_page(play));
  const std::optional<int> seat = play.match().seat;
  if (seat && play.match().has_stand_in(*seat)) return play.session.enter(request::Join{play.match().code});
  if (play.match().must_answer_for() != nullptr) return open_prompt(play);
  if (play.match().has_map()) return;
  // Where cards are played, Enter goes to the hand first, and where a choice is sealed, to the skills.
  if (play.actor() != nullptr && has_hand(*play.actor())) return play.press(key::right);
  if (play.actor() != nullptr && play.match().is_simultaneous() && !play.actor()->skills.empty())
    return play.press(key::next_slot);
  play.attack();
}

void withdraw(Play& play) {
  play.held_keys.release_all();
  if (play.match().has_rounds() && play.match().seat) return play.session.command({.kind = "withdraw"});
  play.act({.kind = "withdraw"});
}

// A second order would wait behind the first, and walk on past whatever that one halts for.
void explore(Play& play) {
  const protocol::Orders* orders = play.match().my_orders();
  const auto has_it = [](const auto& actions) {
    return std::ranges::count(actions, "explore", &protocol::Action::kind) > 0;
  };
  if (orders == nullptr || !(has_it(orders->errands) || has_it(orders->queue))) play.act({.kind = "explore"});
}

struct Binding {
  Key key;
  void (*handler)(Play&);
};

constexpr auto bindings = std::to_array<Binding>({
    {key::cancel, [](Play& play) { play.cancel_latest(); }},
    {key::attack, [](Play& play) { play.attack(); }},
    {key::end_turn, [](Play& play) { play.end_turn(); }},
    {key::threat, [](Play& play) { play.toggle_threats(); }},
    {key::pick_up, [](Play& play) { play.act({.kind = "pick_up"}); }},
    {U',', [](Play& play) { play.act({.kind = "pick_up"}); }},
    {key::stairs_down, [](Play& play) { play.take_stairs(Terrain::stairs_down); }},
    {key::stairs_up, [](Play& play) { play.take_stairs(Terrain::stairs_up); }},
    {key::rest, [](Play& play) { play.act({.kind = "rest"}); }},
    {key::explore, explore},
    {key::follow, [](Play& play) { play.follow(); }},
    {key::view_friend, [](Play& play) { play.view_friend(); }},
    {key::ping, [](Play& play) { play.ping_here(); }},
    {key::hurry, [](Play& play) { play.hurry(); }},
    {key::players, [](Play& play) { play.pages.open(players_page(play)); }},
    {key::commands, [](Play& play) { play.pages.open(commands_page(play)); }},
    {key::earlier_chat, [](Play& play) { play.pages.open(earlier_chat_page(play)); }},
    {key::withdraw, withdraw},
    {key::look, look},
    {key::tab, [](Play& play) { play.select_next(1); }},
    {key::enter, confirm},
    {key::inventory, [](Play& play) { play.pages.open(inventory_page(play)); }},
    {key::zones, [](Play& play) { play.pages.open(zones_page(play)); }},
    {key::sheet, [](Play& play) { play.pages.open(sheet_page(play)); }},
    {key::prompt, open_prompt},
    {key::messages, [](Play& play) { play.pages.open(messages_page(play)); }},
    {key::chat, [](Play& play) { play.entry.emplace(); }},
    {key::team_chat, [](Play& play) { play.entry = request::Chat{.team = true}; }},
    {key::mark, open_mark},
    {key::own_matches, open_own_matches},
    {key::pause, toggle_pause},
    {key::help, [](Play& play) { play.pages.open(help_page(play)); }},
    {key::escape, [](Play& play) { play.pages.open(match_menu_page(play)); }},
    {key::quit, quit},
});

// From one of the actor's turns to the next.
std::chrono::milliseconds turn_time(const Match& match, const Entity& actor) {
  const int speed = std::max(actor.speed, 1);
  const int ticks = (1000 + speed - 1) / speed;
  return std::min(std::chrono::milliseconds(ticks * 1000 / match.state.tick_rate), longest_tap);
}

bool is_among(std::u32string_view keys, Key key) { return keys.find(key) != std::u32string_view::npos; }

}  // namespace

void Play::press(Key key) {
  wish_.reset();
  if (entry) return type(key);
  if (aim && press_aiming(key)) return;
  aim.reset();
  if (match().playback && key == key::fork) return pages.open(fork_page(*this));
  if (match().playback && replay_controls.press(key)) return;
  if (press_highlighting(key) || press_real_time(key) || press_with_cursor(key) || press_action(key)) return;
  const auto bound = std::ranges::find(bindings, key, &Binding::key);
  if (bound != bindings.end()) bound->handler(*this);
}

void Play::type(Key key) {
  if (edit_text(entry->text, key)) return;
  if (key == key::enter && !entry->text.empty()) session.ask(*entry);
  if (key == key::enter || key == key::escape) entry.reset();
}

// Any other key ends the aiming, and then does what it always does.
bool Play::press_aiming(Key key) {
  const std::optional<int> place = place_of_key(key);
  const bool is_own_key = place && is_way_of(aim->action(), things_of(*actor())[*place].action, actor()->id);
  const bool fires = key == key::enter || (!aim->is_look() && (key == key::attack || is_wait(key)));
  if (const auto dir = direction_for(key)) {
    hovered.reset();
    aim->steer(*dir);
  } else if (key == key::tab) {
    hovered.reset();
    aim->next_target(1);
  } else if (fires || is_own_key) {
    fire();
  } else if (key == key::ping) {
    ping_here();
  } else if (key == key::follow) {
    follow();
  } else if (key == key::view_friend && !match().playback) {
    view_friend();
  } else if (key == key::escape || (key == key::look && aim->is_look())) {
    aim.reset();
  } else {
    return false;
  }
  return true;
}

bool Play::chooses_from_list() const {
  const auto is_on_field = [&](const Entity& entity) {
    return match().is_mine(entity) && entity.alive && !entity.reserve;
  };
  return match().is_simultaneous() && !match().has_map() &&
         std::ranges::count_if(match().state.entities, is_on_field) == 1;
}

bool Play::press_highlighting(Key key) {
  if (actor() == nullptr) return false;
  const std::string dir = direction_for(key).value_or("");
  if (key == key::next_slot || key == key::previous_slot) {
    highlight_next(key == key::next_slot ? 1 : -1, /*only_cards=*/false);
  } else if (!match().has_map() && has_hand(*actor()) && (dir == "e" || dir == "w")) {
    highlight_next(dir == "e" ? 1 : -1, /*only_cards=*/true);
  } else if (chooses_from_list() && !dir.empty()) {
    highlight_next(dir == "n" || dir == "w" ? -1 : 1, /*only_cards=*/false);
  } else if (highlight && !highlight->by_pointer && key == key::enter) {
    use(highlight->place);
  } else if (highlight && !highlight->by_pointer && key == key::escape) {
    highlight.reset();
  } else {
    return false;
  }
  return true;
}

void Play::highlight_next(int by, bool only_cards) {
  const std::vector<Thing> things = things_of(*actor());
  const auto count = static_cast<int>(things.size());
  int place = by > 0 ? -1 : count;
  if (highlight && highlight->actor == actor()->id) place = highlight->place;
  for (int tried = 0; tried < count; ++tried) {
    place = (place + by + count) % count;
    if (things[place].ability->passive && things[place].kind == Thing::Kind::item) continue;
    if (only_cards && things[place].kind != Thing::Kind::card) continue;
    highlight = Highlight{actor()->id, place};
    return;
  }
}

std::optional<int> Play::place_of_key(Key key) const {
  if (actor() == nullptr) return {};
  const std::vector<Thing> things = things_of(*actor());
  const auto found = std::ranges::find(things, key, &Thing::key);
  if (found == things.end()) return {};
  return static_cast<int>(found - things.begin());
}

bool Play::is_card_key(Key key) const {
  const std::optional<int> place = place_of_key(key);
  return place && things_of(*actor())[*place].kind == Thing::Kind::card;
}

bool Play::press_real_time(Key key) {
  if (!match().in_real_time() || actor() == nullptr) return false;
  if (const auto dir = aim_for(key)) {
    held_keys.aim(dir);
    return true;
  }
  if (!HeldKeys::heeds(key) || is_card_key(key)) return is_wait(key);
  if (!session.settings.tells_held_keys) held_keys.tap(key, Clock::now() + turn_time(match(), *actor()));
  return true;
}

bool Play::press_action(Key key) {
  if (const auto dir = direction_for(key)) {
    const Cell way = offset_of(*dir);
    if (!has_diagonals(match().state) && way[0] != 0 && way[1] != 0) {
      session.refuse("this battle has no diagonals");
      return true;
    }
    match().has_map() ? act({.kind = "move", .dir = dir}) : select_next(way[0] + way[1] < 0 ? -1 : 1);
  } else if (is_wait(key)) {
    pass();
  } else if (is_among(skill_keys, key) || is_among(item_keys, key)) {
    use(place_of_key(key).value_or(-1));
  } else {
    return false;
  }
  return true;
}

void Play::hold(Key key, bool down) {
  if (!down) return held_keys.up(key);
  if (!match().in_real_time() || actor() == nullptr || aim || !HeldKeys::heeds(key) || is_card_key(key)) return;
  held_keys.down(key, Clock::now() + turn_time(match(), *actor()));
}

void Play::hover(std::optional<Cell> cell) {
  hovered_entity = 0;
  if (highlight && highlight->by_pointer) highlight.reset();
  if (cell == hovered) return;
  hovered = cell;
  if (aim && cell) aim->point_at(*cell);
  if (cell && terrain_at(match().state, *cell) != Terrain::none) cursor = *cell;
  if (match().in_real_time() && actor() != nullptr) {
    held_keys.aim(cell ? direction_of(minus(*cell, closest_cell(*actor(), *cell))) : std::nullopt);
  }
}

void Play::click(Cell cell) {
  hovered = cell;
  if (aim) {
    aim->point_at(cell);
    return fire();
  }
  if (has_cursor()) {
    if (terrain_at(match().state, cell) != Terrain::none) choose_cell(cursor = cell);
    return;
  }
  const Entity* user = actor();
  if (const Entity* there = living_actor_at(match().state, cell); there != nullptr && there != user) {
    return click_entity(there->id);
  }
  if (user == nullptr || cell[0] < 0 || cell[1] < 0) return;
  if (const std::optional<protocol::Action> action = approach(cell)) return act(*action);
  const auto lies_here = [&](const Entity& entity) { return entity.type == "item" && covers(*user, entity.cell()); };
  const Terrain ground = terrain_at(match().state, cell);
  if (std::ranges::any_of(match().state.entities, lies_here)) return act({.kind = "pick_up"});
  if (ground == Terrain::stairs_down || ground == Terrain::stairs_up) return act({.kind = "stairs"});
  pass();
}

std::optional<protocol::Action> Play::approach(Cell cell) const {
  const Cell span = minus(cell, closest_cell(*actor(), cell));
  if (span == Cell{}) return {};
  if (within(match().state, span, 1) || match().has_rounds())
    return protocol::Action{.kind = "move", .dir = direction_of(match().state, span)};
  return protocol::Action{.kind = "travel", .at = cell};
}

std::optional<protocol::Action> Play::approach(const Entity& entity) const {
  if (!entity.alive || entity.team == actor()->team) return {};
  protocol::Action attack{.kind = "attack", .target = entity.id};
  const bool is_listed =
      std::ranges::count(ways_of(match(), actor()->id, attack), entity.id, &protocol::Action::target) > 0;
  const Cell span = gap(*actor(), entity);
  if (is_listed || within(match().state, span, 1)) return attack;
  return protocol::Action{.kind = "move", .dir = direction_of(match().state, span)};
}

void Play::hover_entity(int id) {
  hover(std::nullopt);
  hovered_entity = id;
  const Entity* entity = find_entity(match().state, id);
  if (aim && entity != nullptr) aim->point_at(*entity);
}

void Play::hover_slot(int actor_id, int place) {
  hover(std::nullopt);
  highlight = Highlight{actor_id, place, /*by_pointer=*/true};
}

void Play::open_zone(int actor_id, int place) {
  aim.reset();
  pages.open(zone_page(*this, actor_id, place));
}

void Play::click_slot(int actor_id, int place) {
  const Entity* caster = find_entity(match().state, actor_id);
  if (caster == nullptr || !caster->alive || caster->reserve || !match().is_mine(*caster)) return;
  const std::vector<Thing> things = things_of(*caster);
  const bool is_aimed =
      aim && place >= 0 && place < std::ssize(things) && is_way_of(aim->action(), things[place].action, actor_id);
  if (is_aimed) return fire();
  aim.reset();
  if (caster != actor()) select(actor_id);
  use(place);
}

// Aims the first skill that can be aimed at it, so that a second click confirms.
void Play::send_in(const Entity& reserve) {
  if (needed_actor() == nullptr) return;
  for (const Thing& thing : things_of(*actor())) {
    if (std::ranges::count(ways_of(match(), actor()->id, thing.action), reserve.id, &protocol::Action::target) == 0)
      continue;
    return aim.emplace(session, actor()->id, thing.action, *thing.ability).point_at(reserve);
  }
  session.refuse(label_of(match(), reserve) + " cannot be sent in now");
}

void Play::click_entity(int id) {
  const Entity* entity = find_entity(match().state, id);
  if (entity == nullptr) return;
  if (aim) {
    aim->point_at(*entity);
    return fire();
  }
  const Entity* user = actor();
  if (entity->reserve && user != nullptr && match().has_rounds()) {
    send_in(*entity);
  } else if (user == nullptr || match().is_mine(*entity)) {
    select(id);
  } else if (has_cursor()) {
    if (entity->alive) choose_cell(cursor = centre = entity->cell());
  } else if (const std::optional<protocol::Action> action = approach(*entity)) {
    act(*action);
  }
}

}  // namespace fray::client::ui::detail
