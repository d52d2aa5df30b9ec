#include "fray/client/narration.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "fray/client/detail/meta.hpp"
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
  // One of the viewer's own actors, which is not "you" in a party.
  bool is_mine = false;

  // "You hit", "The rat hits".
  std::string does(std::string_view verb) const {
    const bool hisses = verb.ends_with('s') || verb.ends_with("sh") || verb.ends_with("ch") || verb.ends_with('x');
    const bool ends_as_parry = verb.ends_with('y') && verb.find_last_of("aeiou") != verb.size() - 2;
    if (is_you) return fmt::format("{} {}", subject, verb);
    if (ends_as_parry) return fmt::format("{} {}ies", subject, verb.substr(0, verb.size() - 1));
    return fmt::format("{} {}{}", subject, verb, hisses ? "es" : "s");
  }
  std::string is() const { return subject + (is_you ? " are" : " is"); }
  std::string own() const { return is_you ? "Your" : subject + "'s"; }
  Tone if_mine(Tone tone) const { return is_mine ? tone : Tone::plain; }
};

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

std::string uncapitalised(std::string text) {
  if (!text.empty() && is_capital(text[0])) text[0] = static_cast<char>(text[0] - 'A' + 'a');
  return text;
}

// A title that holds the definition's name, and has no capital but the first, is a common noun.
std::string with_article(const std::string& title, std::string_view name) {
  if (title.starts_with("The ") || title.starts_with("the ")) return 't' + title.substr(1);
  const std::string common = uncapitalised(title);
  const bool is_common =
      std::ranges::none_of(common, is_capital) && common.find(title_or({}, name)) != std::string::npos;
  return "the " + (is_common ? common : title);
}

Noun noun_for(const Match& match, const Entity& entity) {
  const bool is_mine = match.is_mine(entity);
  if (entity.seat && !match.is_in_party(entity)) {
    if (is_mine) return {"You", "you", true, true};
    if (const protocol::Player* player = match.player_of(entity)) return {player->name, player->name};
  }
  const std::string name = with_article(entity.title, entity.kind);
  return {capitalised(name), name, false, is_mine};
}

Noun noun_for(const Match& match, std::optional<int> id) {
  const Entity* entity = find_entity(match.state, id.value_or(0));
  return entity == nullptr ? Noun{"Something", "something"} : noun_for(match, *entity);
}

Noun noun_for_seat(const Match& match, int seat) {
  const std::string name = seat_name(match, seat);
  return match.seat == seat ? Noun{"You", "you", true, true} : Noun{name, name};
}

// What happens to a pool happens to all who share it.
Noun owner_of_hp(const Match& match, int id) {
  const Entity* entity = find_entity(match.state, id);
  if (entity == nullptr || !entity->pool) return noun_for(match, id);
  if (entity->team == match.state.team) return {"Your party", "your party", false, true};
  return {"Team " + entity->team, "team " + entity->team};
}

std::string verb_of(const Match& match, std::optional<int> attacker) {
  const Entity* entity = find_entity(match.state, attacker.value_or(0));
  const std::string verb = entity != nullptr ? detail::text_in(entity->meta, "verb") : "";
  return verb.empty() ? "hit" : verb;
}

Tone tone_of_outcome(const Match& match, const std::optional<std::string>& winner) {
  if (!match.seat) return Tone::notice;
  if (winner) return match.state.team == *winner ? Tone::good : Tone::bad;
  const Entity* mine = match.my_actor();
  return mine != nullptr && !mine->alive ? Tone::bad : Tone::notice;
}

// "Poisoned" and "burning" say how one is; "barrier" is something that one has.
std::optional<std::string> as_adjective(const std::string& title) {
  const bool is_one_word = title.find(' ') == std::string::npos;
  const bool describes = (title.ends_with("ed") && !title.ends_with("eed")) || title.ends_with("ing");
  return is_one_word && describes ? std::optional(uncapitalised(title)) : std::nullopt;
}

// A title such as "Thorny" or "Poisoned" cannot open a sentence as it is.
Noun cause_of(const Match& match, const event::Hp& hp) {
  const Entity* bearer = find_entity(match.state, hp.by.value_or(0));
  if (hp.source == "reaction" && hp.effect == "damage" && bearer != nullptr && bearer->id != hp.id)
    return noun_for(match, *bearer);
  const std::string title = label_of(hp);
  const auto adjective = hp.source == "status" && title.ends_with("ed") ? as_adjective(title) : std::nullopt;
  return {adjective ? "Being " + *adjective : title};
}

std::string change_text(const Match& match, const event::Hp& hp, const Noun& target) {
  if (hp.blocked) return fmt::format("{} has no effect on {}", label_of(hp), target.object);
  if (hp.source == "attack" || hp.source == "counter") {
    return fmt::format("{} {}{} for {}", noun_for(match, hp.by).does(verb_of(match, hp.by)), target.object,
                       hp.source == "counter" ? " back" : "", hp.applied);
  }
  if (hp.effect == "max_hp") {
    return fmt::format("{} {} maximum HP", target.does(hp.asked < 0 ? "lose" : "gain"), std::abs(hp.asked));
  }
  // A choice's title is a heading, such as "The wave is broken", and cannot open a sentence.
  if (hp.source == "level" || hp.source == "choice") {
    return fmt::format("{} {} HP", target.does(hp.effect == "heal" ? "regain" : "lose"), hp.applied);
  }
  return fmt::format("{} {} for {}", cause_of(match, hp).does(hp.effect == "damage" ? "hurt" : hp.effect),
                     target.object, hp.applied);
}

Told tell(const Match& match, const event::Hp& hp) {
  const bool is_unasked = hp.source == "status" || hp.source == "reaction";
  if (hp.source == "resignation" || (is_unasked && hp.effect == "heal" && hp.applied == 0)) return {};
  const Noun target = owner_of_hp(match, hp.id);
  const bool harms = hp.effect == "damage" || hp.effect == "drain" || hp.asked < 0;
  std::string text = change_text(match, hp, target);
  if (hp.absorbed > 0) text += fmt::format(" ({} absorbed)", hp.absorbed);
  return Sentence{text + (hp.critical ? ". Critical!" : "."),
                  target.if_mine(harms && !hp.blocked ? Tone::bad : Tone::good)};
}

Told tell_deed(const Match& match, int id, std::string_view verb, std::string_view what) {
  return Sentence{fmt::format("{} {}.", noun_for(match, id).does(verb), what)};
}

Told tell_of_skill(const Match& match, const auto& skill, std::string_view fate) {
  return Sentence{fmt::format("{} {} {}.", noun_for(match, skill.id).own(), title_or(skill.title, skill.skill), fate)};
}

std::string item_text(const event::OfItem& item) {
  const std::string title = title_or(item.title, item.item);
  return item.count > 1 ? fmt::format("{} ×{}", title, item.count) : with_article(title, item.item);
}

Told tell(const Match& match, const event::Missed& missed) {
  return tell_deed(match, missed.by.value_or(0), "miss", noun_for(match, missed.id).object);
}

// In real time, skills are cast many times a second.
Told tell(const Match& match, const event::Cast& cast) {
  if (match.in_real_time()) return {};
  const std::string whom = cast.target && cast.target != cast.id ? " on " + noun_for(match, cast.target).object : "";
  return tell_deed(match, cast.id, "cast", title_or(cast.title, cast.skill) + whom);
}

Told tell(const Match& match, const event::Cancelled& cancelled) {
  return tell_deed(match, cancelled.id, "cancel", title_or(cancelled.title, cancelled.skill));
}

// A skill that acts as its turn ends has only just been told of.
Told tell(const Match& match, const event::Fired& fired) {
  const Entity* caster = find_entity(match.state, fired.id);
  const bool was_wound_up =
      caster != nullptr && std::ranges::count(caster->windups, fired.slot, &protocol::Windup::slot) > 0;
  return match.in_real_time() || !was_wound_up ? Told() : tell_of_skill(match, fired, "goes off");
}

Told tell(const Match& match, const event::Interrupted& skill) { return tell_of_skill(match, skill, "is interrupted"); }
Told tell(const Match& match, const event::Dispelled& skill) { return tell_of_skill(match, skill, "is dispelled"); }

// What a friend uses without having carried it, such as coins, acts as it is stepped on.
Told tell(const Match& match, const event::Used& used) {
  const Entity* user = find_entity(match.state, used.id);
  const bool is_found = user != nullptr && user->team == match.state.team &&
                        std::ranges::count(user->items, used.item, &protocol::Ability::name) == 0;
  return tell_deed(match, used.id, is_found ? "take" : "use", with_article(title_or(used.title, used.item), used.item));
}

Told tell(const Match& match, const event::PickedUp& item) {
  return tell_deed(match, item.id, "pick", "up " + item_text(item));
}
Told tell(const Match& match, const event::Dropped& item) { return tell_deed(match, item.id, "drop", item_text(item)); }

Told tell(const Match& match, const event::Died& died) {
  if (const Entity* entity = find_entity(match.state, died.id); entity != nullptr && match.has_resigned(*entity))
    return {};
  const Noun victim = noun_for(match, died.id);
  return Sentence{victim.does("die") + '.', victim.is_mine ? Tone::bad : Tone::notice};
}

Told tell(const Match& match, const event::Revived& revived) {
  return Sentence{noun_for(match, revived.id).does("rise") + " again.", Tone::notice};
}

// A party's statuses mostly come to all of its members at once, and would fill the log.
Told tell(const Match& match, const event::StatusAdded& added) {
  if (const Entity* bearer = find_entity(match.state, added.id); bearer != nullptr && bearer->pool) return {};
  const std::string title = title_or(added.title, added.status);
  const auto adjective = as_adjective(title);
  if (!adjective) return tell_deed(match, added.id, "gain", title);
  return Sentence{fmt::format("{} {}.", noun_for(match, added.id).is(), *adjective)};
}

Told tell(const Match& match, const event::StatusEnded& ended) {
  const Entity* entity = find_entity(match.state, ended.id);
  if (entity == nullptr || !entity->alive || !noun_for(match, *entity).is_you) return {};
  const std::string title = title_or(ended.title, ended.status);
  const auto adjective = as_adjective(title);
  return Sentence{adjective ? "You are no longer " + *adjective + '.' : "Your " + title + " ends."};
}

Told tell(const Match& match, const event::LevelUp& up) {
  const Noun hero = noun_for(match, up.id);
  return Sentence{fmt::format("{} level {}.", hero.does("reach"), up.level), hero.if_mine(Tone::good)};
}

Told tell(const Match& match, const event::Chose& chose) {
  const Entity* entity = find_entity(match.state, chose.id);
  if (entity == nullptr || entity->prompts.empty()) return {};
  const protocol::Prompt& prompt = entity->prompts.front();
  if (chose.option < 0 || chose.option >= std::ssize(prompt.options)) return {};
  return tell_deed(match, chose.id, prompt.shop ? "buy" : "choose", prompt.options[chose.option].title);
}

Told tell(const Match& /*match*/, const event::Started& /*started*/) {
  return Sentence{"The battle begins.", Tone::notice};
}

Told tell(const Match& match, const event::Spawned& spawned) {
  if (!spawned.entity.is_actor() || match.state.status == "waiting" || match.in_real_time()) return {};
  return Sentence{noun_for(match, spawned.entity).does("appear") + '.'};
}

Told tell(const Match& /*match*/, const event::Custom& custom) {
  if (custom.text.empty()) return {};
  return Sentence{custom.text, Tone::notice};
}

Told tell(const Match& match, const event::Wave& wave) {
  return Sentence{fmt::format("Wave {} of {} arrives.", wave.wave, match.state.waves), Tone::notice};
}

Told tell(const Match& match, const event::SeatChanged& changed) {
  if (match.state.status == "waiting") return {};
  const Noun player = noun_for_seat(match, changed.seat);
  if (changed.control == "resigned") return Sentence{player.does("resign") + '.', Tone::notice};
  const bool had_player = std::ranges::count(match.players, changed.seat, &protocol::Player::seat) > 0;
  if (changed.control == "bot" && !had_player) return Sentence{fmt::format("A bot takes seat {}.", changed.seat + 1)};
  if (changed.control == "bot") return Sentence{"A bot takes over from " + player.object + '.', Tone::notice};
  if (changed.control == "player") return Sentence{player.does("join") + " the battle.", Tone::notice};
  return {};
}

Told tell(const Match& match, const event::TimedOut& timed_out) {
  return Sentence{noun_for_seat(match, timed_out.seat).does("run") + " out of time.", Tone::notice};
}

Told tell(const Match& match, const event::Dequeued& dequeued) {
  if (dequeued.seat != match.seat || dequeued.fate != "refused") return {};
  if (const Entity* mine = match.my_actor(); mine != nullptr && !mine->alive) return {};
  return Sentence{fmt::format("You could not {}: {}.", action_text(match, dequeued.action), dequeued.message),
                  Tone::bad};
}

Told tell(const Match& match, const event::Halted& halted) {
  const Noun walker = noun_for(match, halted.id);
  if (!walker.is_mine) return {};
  if (halted.reason == "enemy") return Sentence{walker.does("stop") + ": an enemy is in sight.", Tone::notice};
  if (halted.reason == "hurt") return Sentence{walker.does("stop") + ", hurt.", Tone::notice};
  if (halted.reason == "blocked") return Sentence{walker.does("stop") + ": the way is blocked.", Tone::notice};
  return {};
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
  const protocol::State& state = match.state;
  if (state.status == "waiting") return "Waiting for players";
  if (state.status == "finished") return "Match over";
  if (match.paused) return "Paused";
  if (state.awaits_continue) return "Waiting for a continue";
  if (match.in_real_time()) return "Real time";
  if (!state.turn) return "Time passes";
  const Entity* actor = find_entity(state, state.turn->actor);
  const bool is_a_bots = actor != nullptr && match.player_of(*actor) == nullptr && !match.is_in_party(*actor);
  return (is_a_bots ? noun_for(match, *actor) : noun_for_seat(match, state.turn->seat)).own() + " turn";
}

Sentence verdict(const Match& match) {
  const Tone tone = tone_of_outcome(match, match.state.winner);
  if (tone != Tone::notice) return {tone == Tone::good ? "Victory" : "Defeat", tone};
  return {match.state.reason == "stalemate" || match.state.reason == "turn_limit" ? "Draw" : "The battle is over",
          tone};
}

std::string outcome_text(const std::optional<std::string>& winner, std::string_view reason) {
  if (winner && reason == "goal") return fmt::format("Team {} reaches the goal, and wins.", *winner);
  if (winner && reason == "survived") return fmt::format("Team {} holds out, and wins.", *winner);
  if (winner) return fmt::format("Team {} wins{}.", *winner, reason == "resigned" ? " by resignation" : "");
  if (reason == "all_dead") return "No player is left standing.";
  if (reason == "stalemate") return "Neither side can win.";
  if (reason == "turn_limit") return "The turns have run out.";
  return reason == "ended" ? "The match was called off." : "Nobody wins.";
}

}  // namespace fray::client
