#include "fray/client/ui/detail/play.hpp"

#include <algorithm>
#include <utility>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/dialogs.hpp"
#include "fray/client/ui/detail/rounds.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Action;
using protocol::Entity;

// How well an actor suits as the one to follow.
int fitness(const Match& match, const Entity& entity) {
  if (entity.reserve && !is_due(match.state, entity.id)) return -1;
  if (!entity.alive) return match.is_mine(entity) ? 4 : static_cast<int>(entity.seat.has_value());
  if (match.is_mine(entity) && is_due(match.state, entity.id)) return entity.prompts.empty() ? 6 : 7;
  if (match.is_mine(entity)) return 5;
  if (!entity.seat) return 0;
  return entity.team == match.state.team ? 3 : 2;
}

const Entity* fittest_of(const Match& match) {
  const Entity* best = nullptr;
  for (const Entity& entity : match.state.entities) {
    if (entity.is_actor() && (best == nullptr || fitness(match, entity) > fitness(match, *best))) best = &entity;
  }
  return best;
}

std::optional<Cell> find_terrain(const protocol::State& state, Cell near, Terrain wanted) {
  const auto [at, size] = floor_around(state, near);
  for (int y = at[1]; y < at[1] + size[1]; ++y) {
    for (int x = at[0]; x < at[0] + size[0]; ++x) {
      if (terrain_at(state, {x, y}) == wanted) return Cell{x, y};
    }
  }
  return {};
}

std::string why_not_due(const Session& session, const Entity& actor) {
  const Match& match = session.match();
  if (!sealed_choices(session).empty()) return "you have chosen; Backspace takes it back";
  if (match.in_phases() && is_done(match, actor)) return label_of(match, actor) + " has acted in this phase";
  return match.is_my_turn() ? label_of(match, actor) + " cannot act now" : "it is not your turn";
}

// The ledger keeps the order of the casts that changed HP, also for a client that was not there to hear them.
std::ptrdiff_t place_in_ledger(const Entity& actor, int slot) {
  const auto by_slot = [&](const protocol::Factor& factor) { return factor.by == actor.id && factor.slot == slot; };
  return actor.ledger.rend() - std::find_if(actor.ledger.rbegin(), actor.ledger.rend(), by_slot);
}

}  // namespace

const Entity* Play::subject() const {
  const Entity* selected = find_entity(match().state, selected_);
  if (selected != nullptr && selected->alive && !selected->reserve) return selected;
  // What is being shown late changes without a count.
  if (session.pacing.behind() != nullptr) return fittest_of(match());
  if (const std::pair now(match().changes, match().seat); std::exchange(fittest_as_of_, now) != now) {
    const Entity* fittest = fittest_of(match());
    fittest_ = fittest != nullptr ? fittest->id : 0;
  }
  return find_entity(match().state, fittest_);
}

const Entity* Play::actor() const {
  const Entity* entity = subject();
  const bool obeys =
      entity != nullptr && entity->alive && match().is_mine(*entity) && match().state.status == "running";
  return obeys ? entity : nullptr;
}

Cell Play::viewpoint() const {
  if (aim && aim->is_look()) return aim->centre();
  if (has_cursor() && cursor_went_to_) return centre;
  const Entity* entity = subject();
  return entity != nullptr ? entity->cell() : Cell{};
}

void Play::select_next(int by) {
  std::vector<int> ids;
  const bool plays = actor() != nullptr;
  const bool skips_the_done = match().has_rounds() && match().is_my_turn();
  for (const Entity& entity : match().state.entities) {
    if (entity.reserve || (skips_the_done && !is_due(match().state, entity.id))) continue;
    const bool is_mine = match().is_mine(entity);
    if (plays ? is_mine && entity.alive : is_mine || (entity.seat && entity.alive)) ids.push_back(entity.id);
  }
  if (ids.empty() || subject() == nullptr) return;
  const auto place = std::ranges::find(ids, subject()->id) - ids.begin();
  select(ids[(place + by + std::ssize(ids)) % std::ssize(ids)]);
  highlight.reset();
}

void Play::select(int id) {
  selected_ = id;
  selected_was_due_ = false;
  cursor_went_to_.reset();
}

const Entity* Play::needed_actor() {
  if (match().must_answer_for() != nullptr) {
    open_prompt(*this);
    return nullptr;
  }
  if (const Entity* entity = actor()) {
    // Any command takes the seat back from a bot, even one that is refused.
    if (!match().has_rounds() || is_due(match().state, entity->id) || match().has_stand_in(*match().seat))
      return entity;
    session.refuse(why_not_due(session, *entity));
    return nullptr;
  }
  if (match().state.status == "finished" && !match().playback) {
    session.refuse("the match is over");
  } else {
    session.refuse(match().seat ? "you have no living actor" : "you are only watching");
  }
  return nullptr;
}

void Play::act(Action action) {
  const Entity* user = needed_actor();
  if (user == nullptr) return;
  if (highlight && !highlight->by_pointer) highlight.reset();
  session.command(done_by(match(), *user, std::move(action)));
}

void Play::use(int place) {
  const Entity* user = needed_actor();
  if (user == nullptr) return;
  const std::vector<Thing> things = things_of(*user);
  if (place < 0 || place >= std::ssize(things)) return session.refuse("you have nothing on that key");
  const Thing& thing = things[place];
  if (thing.kind == Thing::Kind::skill && can_cancel(match(), *user, place)) return cancel(user->id, place);
  // With no aim to choose, a command for the queue needs nothing from the server.
  if (thing.ability->target == "self" && seems_ready(match(), *user, thing)) return act(thing.action);
  attempt({user->id, thing.action, *thing.ability, thing.kind == Thing::Kind::card});
}

void Play::attack() {
  const Entity* user = needed_actor();
  if (user == nullptr) return;
  protocol::Ability blow{.target = "enemy"};
  blow.title = "attack";
  attempt({user->id, {.kind = "attack"}, blow, /*skips_aim=*/!has_cursor()});
}

void Play::end_turn() {
  const bool wastes_several =
      match().in_phases() && match().must_answer_for() == nullptr && yet_to_act(match()).size() > 1;
  if (wastes_several) return pages.open(end_phase_page(*this), [this] { return match().is_my_turn(); });
  if (match().has_rounds() && match().is_my_turn() && match().must_answer_for() == nullptr)
    return session.command({.kind = "end_turn"});
  act({.kind = "end_turn"});
}

// For what is not listed, only the server can tell why not or, out of turn, what it could be aimed at.
void Play::attempt(Wish wish) {
  if (!ways_of(match(), wish.user, wish.action).empty()) return begin(wish);
  wish.question = question_about(match(), *actor(), wish.action, wish.ability);
  wish_ = std::move(wish);
}

void Play::grant_wish() {
  if (actor() == nullptr || actor()->id != wish_->user || !session.check_link()) return wish_.reset();
  const Previews::Reply* reply = session.previews.reply_to(wish_->question);
  if (reply == nullptr || (reply->heard < wish_->made && !is_current(*reply, match()))) return;
  const Wish wish = std::move(*wish_);
  wish_.reset();
  if (reply->previews.empty()) return session.refuse(reply->refusal);
  begin(wish);
}

// There is nothing to ask with one target and no area to show, and no time to ask in real time.
void Play::begin(const Wish& wish) {
  if (wish.ability.target == "self") return act(wish.action);
  aim.emplace(session, wish.user, wish.action, wish.ability);
  const bool is_obvious = aim->needs_actor() && aim->targets().size() == 1 && (!match().has_map() || wish.skips_aim);
  if (is_obvious || match().in_real_time()) return fire();
  const Entity* pointed = has_cursor() ? living_actor_at(match().state, cursor) : nullptr;
  if (pointed != nullptr && std::ranges::count(aim->targets(), pointed) > 0) aim->point_at(*pointed);
}

void Play::fire() {
  const std::optional<Action> action = aim->aimed();
  if (!action) return session.refuse("that is no target for it");
  // The aim stays, and the notice gives the server's reason.
  if (aim->is_refused()) return;
  const bool goes_nowhere = aim->is_look() && (actor() == nullptr || !match().has_map() || match().has_rounds() ||
                                               has_cursor() || action->at == actor()->cell());
  if (aim->is_look() && has_cursor()) cursor = centre = aim->cursor();
  aim.reset();
  if (!goes_nowhere) act(*action);
}

void Play::take_stairs(Terrain stairs) {
  const Entity* user = needed_actor();
  if (user == nullptr) return;
  if (terrain_at(match().state, user->cell()) == stairs) return act({.kind = "stairs"});
  const std::optional<Cell> known = find_terrain(match().state, user->cell(), stairs);
  known ? act({.kind = "travel", .at = known}) : session.refuse("you have seen no such stairs on this floor");
}

void Play::cancel(int actor_id, int slot) {
  const Entity* caster = find_entity(match().state, actor_id);
  if (caster == nullptr) return;
  act({.kind = "cancel", .slot = slot, .actor = match().is_in_party(*caster) ? std::optional(actor_id) : std::nullopt});
}

void Play::cancel_latest() {
  std::vector<std::tuple<std::ptrdiff_t, std::ptrdiff_t, int, int>> casts;
  for (const Entity& entity : match().state.entities) {
    for (int slot = 0; match().is_mine(entity) && slot < std::ssize(entity.skills); ++slot) {
      if (!can_cancel(match(), entity, slot)) continue;
      casts.emplace_back(session.feed.cast_number({entity.id, slot}), place_in_ledger(entity, slot), entity.id, slot);
    }
  }
  // What the actor has cast goes first, and then its march.
  const auto is_the_actors = [&](const auto& cast) { return actor() != nullptr && std::get<2>(cast) == actor()->id; };
  if (can_undo_march() && std::ranges::none_of(casts, is_the_actors)) return undo_march();
  if (casts.empty()) return session.refuse("there is nothing to cancel");
  const auto [heard, listed, id, slot] = std::ranges::max(casts);
  cancel(id, slot);
}

bool Play::is_behind_own_actor() const {
  const protocol::State& live = session.client()->match().state;
  const Entity* latest = actor() != nullptr ? find_entity(live, actor()->id) : nullptr;
  return latest != nullptr &&
         (latest->at != actor()->at || is_due(live, latest->id) != is_due(match().state, latest->id));
}

bool Play::skips(Key key) {
  if (!pages.empty() || entry || match().playback) return false;
  constexpr std::array beside_the_battle{key::help, key::chat,   key::team_chat, key::messages,
                                         key::quit, key::threat, key::mark,      key::own_matches};
  if (std::ranges::count(beside_the_battle, key) > 0) return false;
  const bool was_held = session.pacing.holds_player();
  // The cursor can move while a teammate's actor does. But the end of one's own action would call it back.
  if (direction_for(key) && (was_held || !is_behind_own_actor())) return false;
  session.pacing.skip();
  return was_held;
}

bool Play::settle() {
  // A selection lasts until that actor has acted, and then passes to the next.
  const bool due = is_due(match().state, selected_);
  const bool has_acted = std::exchange(selected_was_due_, due) && !due;
  if (const Entity* selected = find_entity(match().state, selected_)) {
    // The fallen watch a friend until they are revived.
    const bool lives = match().my_actor() != nullptr && match().my_actor()->alive;
    if (match().is_mine(*selected) ? has_acted : lives) selected_ = 0;
    if (match().has_rounds() && lives && session.pacing.holds_player()) selected_ = 0;
  }
  if (aim && !aim->is_possible()) aim.reset();
  if (highlight && !highlighted()) highlight.reset();
  const auto is_listed = [&](const char* kind) {
    return std::ranges::count(match().state.legal, kind, &Action::kind) > 0;
  };
  if (is_listed("wait") || is_listed("end_turn")) can_wait_ = is_listed("wait");
  follow_with_cursor();
  if (wish_) grant_wish();
  if (match().in_real_time()) send_held_keys();
  const bool is_typing = entry || (!pages.empty() && pages.wants_text());
  return !is_typing && !match().playback && session.pacing.behind() == nullptr && open_due_dialog();
}

void Play::send_held_keys() {
  const bool can_hold = actor() != nullptr && !match().paused && session.is_linked();
  if (!std::exchange(could_hold_, can_hold) && can_hold) held_keys.send_again();
  if (!pages.empty() || entry) held_keys.release_all();
  if (!can_hold) return;
  if (auto action = held_keys.changed_action(match().state, Clock::now())) session.command(std::move(*action));
}

bool Play::open_due_dialog() {
  const auto open = [&](Page page, std::function<bool()> stays = {}) {
    aim.reset();
    highlight.reset();
    session.notice = {};
    pages.close_all();
    pages.open(std::move(page), std::move(stays));
    return true;
  };
  if (match().state.status == "finished") return !std::exchange(told_outcome_, true) && open(outcome_page(*this));
  const bool is_dead = match().has_fallen();
  if (!std::exchange(told_death_, is_dead) && is_dead) return open(death_page(*this), [this] { return told_death_; });
  return open_required_prompt() || open_due_prompt();
}

bool Play::open_required_prompt() {
  const bool must_answer = match().must_answer_for() != nullptr;
  // While an answer is on its way, the next prompt cannot be told from the last.
  const bool is_answering = session.client()->unanswered_commands() > 0;
  if (is_answering) told_required_ = false;
  if (is_answering || std::exchange(told_required_, must_answer) || !must_answer) return false;
  aim.reset();
  highlight.reset();
  pages.close_all();
  open_prompt(*this);
  return true;
}

bool Play::open_due_prompt() {
  if (actor() == nullptr || match().in_real_time()) return false;
  if (std::ranges::any_of(actor()->prompts, &protocol::Prompt::required)) return false;
  std::pair prompts{actor()->id, std::vector<std::string>()};
  for (const protocol::Prompt& prompt : actor()->prompts) prompts.second.push_back(prompt.name);
  if (prompts == told_prompts_) return false;
  if (prompts.second.empty() || (!pages.empty() && pages.menu().kind == Menu::Kind::prompt)) {
    told_prompts_ = prompts;
    return false;
  }
  // A friend's deed may have caused it, so it waits for whatever the player is busy with. A shop does not wait for the
  // turn, or the next key would queue a step away from it.
  if (aim || !pages.empty() || (!match().is_my_turn() && !actor()->prompts.front().shop)) return false;
  told_prompts_ = prompts;
  open_prompt(*this);
  return true;
}

}  // namespace fray::client::ui::detail
