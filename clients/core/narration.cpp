#include "fray/client/narration.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "fray/client/model.hpp"

namespace fray::client {
namespace {

namespace event = protocol::event;
using protocol::Entity;
using Told = std::optional<Sentence>;

struct Noun {
  std::string subject;
  std::string object;
  bool is_you = false;

  // "You hit", "The rat hits".
  std::string does(std::string_view verb) const { return fmt::format("{} {}{}", subject, verb, is_you ? "" : "s"); }
};

Noun noun_for(const Match& match, std::optional<int> id) {
  const Entity* entity = id ? find_entity(match.state, *id) : nullptr;
  if (entity == nullptr) return {"Something", "something"};
  if (match.is_mine(*entity)) return {"You", "you", true};
  if (const protocol::Player* player = match.player_of(*entity)) return {player->name, player->name};
  return {"The " + entity->title, "the " + entity->title};
}

// The last of a stack is gone before its effects are told, so an item may have only its name left.
std::string title_of(const Match& match, std::optional<int> owner, std::string name, bool is_item) {
  if (const Entity* entity = owner ? find_entity(match.state, *owner) : nullptr) {
    const auto& abilities = is_item ? entity->items : entity->skills;
    const auto ability = std::ranges::find(abilities, name, &protocol::Ability::name);
    if (ability != abilities.end()) return ability->title;
  }
  std::ranges::replace(name, '_', ' ');
  return name;
}

Tone tone_of_outcome(const Match& match, const std::optional<std::string>& winner) {
  const Entity* mine = match.my_actor();
  if (mine == nullptr || !winner) return Tone::notice;
  return mine->team == *winner ? Tone::good : Tone::bad;
}

std::string change_text(const Match& match, const event::Hp& hp, const Noun& target) {
  if (hp.source == "attack" || hp.source == "counter") {
    return fmt::format("{} {}{} for {}", noun_for(match, hp.by).does("hit"), target.object,
                       hp.source == "counter" ? " back" : "", hp.applied);
  }
  if (hp.effect == "max_hp") {
    return fmt::format("{} {} maximum HP", target.does(hp.asked < 0 ? "lose" : "gain"), std::abs(hp.applied));
  }
  const std::string verb = hp.effect == "damage" ? "hurt" : hp.effect;
  return fmt::format("{} {}s {} for {}", label_of(match, hp), verb, target.object, hp.applied);
}

Told tell(const Match& match, const event::Hp& hp) {
  const Noun target = noun_for(match, hp.id);
  const bool harms = hp.effect == "damage" || hp.effect == "drain" || hp.asked < 0;
  const Tone mine = harms ? Tone::bad : Tone::good;
  return Sentence{change_text(match, hp, target) + '.', target.is_you ? mine : Tone::plain};
}

Told tell_deed(const Match& match, int id, std::string_view verb, std::string_view what) {
  return Sentence{fmt::format("{} {}.", noun_for(match, id).does(verb), what)};
}

Told tell(const Match& match, const event::Cast& cast) {
  return tell_deed(match, cast.id, "cast", title_of(match, cast.id, cast.skill, false));
}

Told tell(const Match& match, const event::Cancelled& cancelled) {
  return tell_deed(match, cancelled.id, "cancel", title_of(match, cancelled.id, cancelled.skill, false));
}

Told tell(const Match& match, const event::Used& used) {
  return tell_deed(match, used.id, "use", "the " + title_of(match, used.id, used.item, true));
}

Told tell(const Match& match, const event::Died& died) {
  const Noun victim = noun_for(match, died.id);
  return Sentence{victim.does("die") + '.', victim.is_you ? Tone::bad : Tone::notice};
}

Told tell(const Match& /*match*/, const event::Started& /*started*/) {
  return Sentence{"The battle begins.", Tone::notice};
}

Told tell(const Match& /*match*/, const event::Spawned& spawned) {
  return Sentence{fmt::format("The {} appears.", spawned.entity.title)};
}

Told tell(const Match& match, const event::Finished& finished) {
  return Sentence{outcome_text(finished.winner, finished.reason), tone_of_outcome(match, finished.winner)};
}

Told tell(const Match& /*match*/, const auto& /*shown_on_the_map*/) { return {}; }

}  // namespace

Told narrate(const Match& match, const protocol::Event& event) {
  return std::visit([&](const auto& which) { return tell(match, which); }, event);
}

std::string turn_text(const Match& match) {
  if (match.state.status == "waiting") return "Waiting for players";
  if (match.state.status == "finished") return "Match over";
  if (!match.state.turn) return "Time passes";
  if (match.is_my_turn()) return "Your turn";
  return noun_for(match, match.state.turn->actor).subject + "'s turn";
}

Sentence verdict(const Match& match) {
  const Tone tone = tone_of_outcome(match, match.state.winner);
  if (tone != Tone::notice) return {tone == Tone::good ? "Victory" : "Defeat", tone};
  return {match.state.reason == "stalemate" ? "Draw" : "The battle is over", tone};
}

std::string outcome_text(const std::optional<std::string>& winner, std::string_view reason) {
  if (winner) return fmt::format("Team {} wins.", *winner);
  if (reason == "all_dead") return "No player is left standing.";
  if (reason == "stalemate") return "Neither side can win.";
  return "Nobody wins.";
}

std::string label_of(const Match& match, const Entity& entity) {
  const protocol::Player* player = match.player_of(entity);
  return player != nullptr ? player->name : capitalised(entity.title);
}

std::string label_of(const Match& match, const protocol::Factor& factor) {
  return capitalised(factor.name ? title_of(match, factor.by, *factor.name, factor.source == "item") : factor.source);
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') result[0] = static_cast<char>(text[0] - 'a' + 'A');
  return result;
}

std::string as_sentence(std::string_view message) {
  return capitalised(message) + (message.ends_with('.') || message.ends_with('?') ? "" : ".");
}

}  // namespace fray::client
