#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/rounds.hpp"
#include "fray/client/ui/detail/views.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Entity;

constexpr std::size_t most_listed = 32;

// Outside a fight of loose turns a turn is always open, which is no news.
bool holds_up_others(const Match& match, const Entity& entity) {
  return match.state.mode != "loose" || (entity.seat && is_fighting(match, *entity.seat));
}

// Without a map, the fallen of a duel leave the stage to whoever came in for them.
bool is_replaced(const Match& match, const Entity& entity) {
  if (!match.is_simultaneous() || match.has_map() || entity.alive || !entity.seat) return false;
  return match.hero_of(*entity.seat) != &entity;
}

std::vector<Sentence> whereabouts_of(const Play& play, const Entity& entity) {
  const Match& match = play.match();
  if (!entity.seat || match.is_mine(entity) || match.hero_of(*entity.seat) != &entity) return {};
  std::vector<Sentence> notes;
  if (match.has_rounds()) notes.push_back({seat_name(match, *entity.seat)});
  std::ranges::copy(attendance_of(play.session, *entity.seat), std::back_inserter(notes));
  if (Sentence note = choice_note(play.session, *entity.seat); !note.text.empty()) notes.push_back(std::move(note));
  const auto fallen = std::ranges::count_if(match.state.entities, [&](const Entity& other) {
    return other.seat == entity.seat && is_replaced(match, other);
  });
  if (fallen > 0) notes.push_back({fmt::format("{} fallen", fallen)});
  const std::string floor = floor_text(match.state, entity.cell());
  if (floor != floor_text(match.state, play.subject()->cell())) notes.push_back({floor});
  return notes;
}

Fighter fighter_of(const Match& match, const Entity& entity) {
  const Glyph glyph = glyph_of(match, entity);
  Fighter fighter{.id = entity.id,
                  .name = label_of(match, entity),
                  .glyph = std::string(glyph.text),
                  .color = glyph.color,
                  .hp = entity.hp,
                  .max_hp = entity.max_hp,
                  .alive = entity.alive,
                  .pooled = entity.pool.has_value(),
                  .acting = is_due(match.state, entity.id) && holds_up_others(match, entity),
                  .done = is_done(match, entity)};
  for (const protocol::Windup& windup : entity.windups) {
    const std::string title = capitalised(title_or(windup.title, windup.skill));
    fighter.statuses.push_back({fmt::format("{} in {}", title, windup.fires - match.state.tick), Tone::notice});
  }
  for (const protocol::Status& status : entity.statuses) {
    fighter.shield += status.shield;
    if (!status.trait) fighter.statuses.push_back(label_of(status));
  }
  for (std::string& label : labels_of(entity.variables)) fighter.variables.push_back({std::move(label), Tone::notice});
  return fighter;
}

// The card that a foe shows is what it will do next, so it comes first.
void add_zones(Fighter& fighter, const Entity& foe) {
  for (const protocol::Zone& zone : foe.zones) {
    if (is_hand(zone) && is_told_by_name(zone)) {
      fighter.variables.insert(fighter.variables.begin(), {label_of(zone), Tone::notice});
    } else if (zone.count > 0) {
      fighter.statuses.push_back({label_of(zone)});
    }
  }
}

// The dead stay listed only if they are someone's.
std::vector<const Entity*> listed(const Match& match, const Entity& subject, Cell viewpoint) {
  const protocol::State& state = match.state;
  const int floor = floor_number(state, viewpoint);
  std::vector<const Entity*> actors;
  for (const Entity& entity : state.entities) {
    if (entity.seat || entity.reserve || (entity.alive && floor_number(state, entity.cell()) == floor))
      actors.push_back(&entity);
  }
  std::ranges::sort(actors, {}, [&](const Entity* entity) {
    return std::tuple(!match.is_mine(*entity), !entity->seat, match.has_rounds() ? entity->seat : std::nullopt,
                      entity->seat || entity->reserve ? 0 : squared(gap(subject, *entity)), entity->id);
  });
  actors.resize(std::min(actors.size(), most_listed));
  return actors;
}

std::string friendly_team(const Match& match, const std::vector<const Entity*>& actors) {
  return match.state.team.empty() && !actors.empty() ? actors.front()->team : match.state.team;
}

std::string owner_name(const Match& match, const Entity& entity) {
  if (!entity.pool) return label_of(match, entity);
  return entity.team == match.state.team ? "Party" : "Team " + entity.team;
}

std::string note_on(const protocol::Factor& factor) {
  const auto is_told = [&](const char* does) {
    return std::ranges::count(factor.modifiers, does, &protocol::Modification::does) > 0;
  };
  std::vector<std::string> parts{factor.critical ? "critical" : ""};
  for (const protocol::Modification& modification : factor.modifiers) parts.push_back(label_of(modification));
  if (factor.blocked && !is_told("stop")) parts.emplace_back("blocked");
  if (factor.absorbed > 0) parts.push_back(fmt::format("{} absorbed", factor.absorbed));
  return joined(parts);
}

LedgerRow row_of(const Match& match, const protocol::Factor& factor) {
  const int sign = factor.effect == "damage" || factor.effect == "drain" || factor.asked < 0 ? -1 : 1;
  LedgerRow row{label_of(factor), sign * std::abs(factor.asked), sign * std::abs(factor.applied), factor.hp,
                note_on(factor)};
  const Entity* caster = find_entity(match.state, factor.by.value_or(0));
  if (factor.source == "trigger") row.cause = caster != nullptr ? label_of(match, *caster) : "The battle";
  if (caster != nullptr && match.is_mine(*caster) && factor.slot && can_cancel(match, *caster, *factor.slot)) {
    row.actor = caster->id;
    row.slot = *factor.slot;
  }
  return row;
}

void mark_attention(Fighter& fighter, const Play& play, const Entity* entity,
                    const std::vector<const Entity*>& targets) {
  const Match& match = play.match();
  const Entity* subject = play.subject();
  fighter.selected = entity == subject && (!match.in_phases() || !match.seat || match.is_my_turn());
  const std::optional<Cue>& shown = play.session.pacing.latest();
  if (shown && shown->id == entity->id) fighter.news = shown->text;
  fighter.in_range = play.aim && !play.aim->is_look() && std::ranges::count(targets, entity) > 0;
  fighter.targeted = play.aim && (play.aim->is_look() || play.aim->needs_actor()) && play.aim->target() == entity->id;
}

}  // namespace

void add_fighters(Hud& hud, const Play& play) {
  const Match& match = play.match();
  const Entity* subject = play.subject();
  if (subject == nullptr) return;
  const std::vector<const Entity*> actors = listed(match, *subject, play.viewpoint());
  const std::string team = friendly_team(match, actors);
  const std::vector<const Entity*> targets = play.aim ? play.aim->targets() : std::vector<const Entity*>();
  std::set<int> pools;
  for (const Entity* entity : actors) {
    const bool is_friend = entity->team == team;
    std::vector<Fighter>& side = is_friend ? hud.friends : hud.foes;
    const bool is_benched = entity->reserve || is_replaced(match, *entity);
    // A rival's fallen are only counted, since the bench is the player's own.
    if (is_benched && !is_friend && match.seat) continue;
    Fighter& fighter = (is_benched ? hud.bench : side).emplace_back(fighter_of(match, *entity));
    if (!is_friend) add_zones(fighter, *entity);
    fighter.is_foe = !is_friend;
    // An army's list has room for little more than names. The cursor tells the rest.
    if (match.in_phases() && match.has_map()) fighter.variables.clear();
    fighter.whereabouts = whereabouts_of(play, *entity);
    mark_attention(fighter, play, entity, targets);
    if (entity->pool && !entity->reserve && pools.insert(*entity->pool).second) {
      hud.pools.push_back({{owner_name(match, *entity), entity->hp, entity->max_hp}, is_friend});
    }
  }
  if (moves_freely(match) || match.has_rounds()) return;
  for (const int id : match.state.order) {
    if (const Entity* entity = find_entity(match.state, id)) hud.order.push_back(fighter_of(match, *entity));
  }
}

void add_ledgers(Hud& hud, const Play& play) {
  const Match& match = play.match();
  std::set<int> pools;
  const auto add = [&](const Entity& entity) {
    if (entity.pool && !pools.insert(*entity.pool).second) return;
    Ledger& ledger = hud.ledgers.emplace_back(Ledger{owner_name(match, entity)});
    for (const protocol::Factor& factor : entity.ledger) ledger.rows.push_back(row_of(match, factor));
  };
  const Entity* subject = play.subject();
  if (subject != nullptr) add(*subject);
  for (const Entity& entity : match.state.entities) {
    if (entity.ledger.empty() || &entity == subject) continue;
    if (entity.reserve || floor_number(match.state, entity.cell()) == floor_number(match.state, play.viewpoint()))
      add(entity);
  }
  // A whole phase's ledgers would fill the screen, and matter only while something in them can be cancelled.
  std::erase_if(hud.ledgers, [&](const Ledger& ledger) {
    return match.has_rounds() && std::ranges::none_of(ledger.rows, &LedgerRow::actor);
  });
}

}  // namespace fray::client::ui::detail
