#include "fray/client/detail/player_context.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fray/client/detail/meta.hpp"
#include "fray/client/model.hpp"
#include "fray/client/wording.hpp"
#include "fray/protocol/as_json.hpp"

namespace fray::client::detail {
namespace {

namespace phrases = protocol::phrases;
using nlohmann::json;
using protocol::Entity;

int number_in(const json& value) { return value.is_number_integer() ? value.get<int>() : 0; }

// In a party, no one actor is "you".
bool is_you(const Match& match, const Entity* entity) {
  return entity != nullptr && match.is_mine(*entity) && !match.is_in_party(*entity);
}

// Where armies or teams of creatures meet, both sides may have the same kinds.
std::string owned_noun(const Match& match, const Entity& entity) {
  if (!match.is_mine(entity)) return seat_name(match, entity.seat.value_or(0)) + "'s " + entity.title;
  const bool is_a_name = entity.title == capitalised(entity.title);
  return is_a_name && match.in_phases() ? entity.title : "your " + entity.title;
}

std::string noun_for(const Match& match, const Entity* entity, bool opens_sentence) {
  std::string noun = "something";
  if (is_you(match, entity)) {
    noun = "you";
  } else if (entity != nullptr) {
    // A player's name stays as they wrote it.
    if (goes_by_players_name(match, *entity)) return match.player_of(*entity)->name;
    const bool is_owned = entity->seat && match.has_rounds();
    if (is_owned && !match.is_mine(*entity)) return owned_noun(match, *entity);
    noun = is_owned ? owned_noun(match, *entity) : phrases::with_article(entity->title, entity->kind);
  }
  if (opens_sentence) return capitalised(noun);
  return noun;
}

std::string attack_verb(const Entity* entity) {
  const std::string verb = entity != nullptr ? text_in(entity->meta, "verb") : "";
  return verb.empty() ? "hit" : verb;
}

bool holds(const std::vector<protocol::Ability>& items, const std::string& item) {
  return std::ranges::count(items, item, &protocol::Ability::name) > 0;
}

bool carries(const Entity& entity, const std::string& item) {
  return holds(entity.items, item) ||
         std::ranges::any_of(entity.zones, [&](const protocol::Zone& zone) { return holds(zone.items, item); });
}

// The event's member of that name, if it has one.
const Entity* entity_in(const protocol::Event& event) {
  const auto member = [](const auto& which) -> const Entity* {
    if constexpr (requires { which.entity; }) return &which.entity;
    return nullptr;
  };
  return std::visit(member, event);
}

const protocol::Action* action_in(const protocol::Event& event) {
  const auto member = [](const auto& which) -> const protocol::Action* {
    if constexpr (requires { which.action; }) return &which.action;
    return nullptr;
  };
  return std::visit(member, event);
}

}  // namespace

json PlayerContext::field(std::string_view name) const { return protocol::field_of(event_, name); }

std::optional<json> PlayerContext::call(std::string_view function, const json& value) const {
  if (auto result = of_match(function)) return result;
  const Entity* entity = entity_for(value);
  if (auto result = words_for(function, entity)) return result;
  if (auto result = fact_about(function, entity)) return result;
  if (auto result = of_seat(function, number_in(value))) return result;
  if (function == "my_team") return phrases::text_of(value) == match_.state.team;
  if (function == "terrain") {
    const auto own = std::ranges::find(match_.state.terrain, phrases::text_of(value), &protocol::Terrain::glyph);
    return own == match_.state.terrain.end() ? "" : title_or(own->title, own->name);
  }
  if (function == "words") {
    const protocol::Action* action = action_in(event_);
    return action != nullptr ? action_text(match_, *action) : "";
  }
  return Context::call(function, value);
}

std::optional<json> PlayerContext::of_match(std::string_view function) const {
  if (function == "detailed") return false;
  if (function == "real_time") return match_.in_real_time();
  if (function == "waiting") return match_.state.status == "waiting";
  if (function == "waves") return match_.state.waves;
  if (function == "seated") return match_.seat.has_value();
  if (function == "fallen") return match_.has_fallen();
  if (function == "rounds") return match_.has_rounds();
  return std::nullopt;
}

std::optional<json> PlayerContext::of_seat(std::string_view function, int seat) const {
  if (function == "player") return seat_name(match_, seat);
  if (function == "number") return seat + 1;
  if (function == "my_seat") return match_.seat == seat;
  if (function == "taken") return std::ranges::count(match_.players, seat, &protocol::Player::seat) > 0;
  return std::nullopt;
}

std::optional<json> PlayerContext::words_for(std::string_view function, const Entity* entity) const {
  if (function == "subject" || function == "object") return noun_for(match_, entity, function == "subject");
  if (function == "possessive") return is_you(match_, entity) ? "Your" : noun_for(match_, entity, true) + "'s";
  if (function == "attacks") {
    return is_you(match_, entity) ? attack_verb(entity) : phrases::third_person(attack_verb(entity));
  }
  if (function == "choice") return entity != nullptr ? choice_of(*entity) : "";
  if (function == "pool") {
    if (entity == nullptr || !entity->pool) return "";
    return entity->team == match_.state.team ? "your party" : "team " + entity->team;
  }
  return std::nullopt;
}

std::optional<json> PlayerContext::fact_about(std::string_view function, const Entity* entity) const {
  // Every fact is false of a blank entity, but for its team, which equals a spectator's.
  static const Entity blank;
  const Entity& it = entity != nullptr ? *entity : blank;
  if (function == "known") return entity != nullptr;
  if (function == "ally") return entity != nullptr && it.team == match_.state.team;
  if (function == "you") return is_you(match_, entity);
  if (function == "mine") return match_.is_mine(it);
  if (function == "alive") return it.alive;
  if (function == "benched") return it.reserve;
  if (function == "resigned") return match_.has_resigned(it);
  if (function == "shopping") return !it.prompts.empty() && it.prompts.front().shop;
  if (function == "winding_up") {
    return std::ranges::count(it.windups, number_in(field("slot")), &protocol::Windup::slot) > 0;
  }
  if (function == "carrying") return carries(it, phrases::text_of(field("item")));
  if (function == "has_hand") return std::ranges::any_of(it.zones, is_hand);
  if (function == "playing") {
    const std::string item = phrases::text_of(field("item"));
    return std::ranges::any_of(it.zones,
                               [&](const protocol::Zone& zone) { return is_hand(zone) && holds(zone.items, item); });
  }
  if (function == "equipping" || function == "unequipping") {
    const std::string title = phrases::text_of(field(function == "equipping" ? "into" : "from"));
    return std::ranges::any_of(it.zones,
                               [&](const protocol::Zone& zone) { return zone.in_force && zone.title == title; });
  }
  return std::nullopt;
}

// An event that brings an entity holds it whole, and the state does not have it yet.
const Entity* PlayerContext::entity_for(const json& value) const {
  return value.is_object() ? entity_in(event_) : find_entity(match_.state, number_in(value));
}

std::string PlayerContext::choice_of(const Entity& entity) const {
  if (entity.prompts.empty()) return {};
  const std::vector<protocol::Option>& options = entity.prompts.front().options;
  const int chosen = number_in(field("option"));
  return chosen >= 0 && chosen < std::ssize(options) ? options[chosen].title : "";
}

}  // namespace fray::client::detail
