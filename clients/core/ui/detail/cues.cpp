#include <algorithm>

#include <fmt/format.h>

#include "fray/client/geometry.hpp"
#include "fray/client/model.hpp"
#include "fray/client/ui/detail/feed.hpp"

namespace fray::client::ui::detail {
namespace {

namespace event = protocol::event;
using protocol::Entity;
using protocol::State;
using Kind = Cue::Kind;
using Shown = std::optional<Cue>;

Shown cue_on(const State& state, int id, Kind kind, Sentence text = {}) {
  const Entity* entity = find_entity(state, id);
  if (entity == nullptr) return {};
  return Cue{.kind = kind, .id = id, .from = entity->cell(), .to = entity->cell(), .text = std::move(text)};
}

// Only the viewer's own team's skills are known.
const protocol::Ability* skill_of(const State& state, const event::OfSkill& use) {
  const Entity* caster = find_entity(state, use.id);
  return caster != nullptr && use.slot >= 0 && use.slot < std::ssize(caster->skills) ? &caster->skills[use.slot]
                                                                                     : nullptr;
}

std::optional<protocol::Area> area_of(const State& state, const Entity& caster, const event::OfSkill& use) {
  if (const protocol::Ability* skill = skill_of(state, use)) return skill->area;
  const auto windup = std::ranges::find(caster.windups, use.slot, &protocol::Windup::slot);
  return windup == caster.windups.end() ? std::nullopt : windup->area;
}

Shown taking_effect(const State& state, const event::OfSkill& use) {
  Shown cue = cue_on(state, use.id, Kind::fired);
  if (!cue) return {};
  const Entity& caster = *find_entity(state, use.id);
  if (const Entity* target = find_entity(state, use.target.value_or(0))) {
    cue->other = target->id;
    cue->to = target->cell();
  }
  cue->to = use.at.value_or(cue->to);
  const auto area = area_of(state, caster, use);
  if (!area || state.map.empty()) return cue;
  cue->cells = use.dir ? cells_hit(state, caster, area, *use.dir, area->size) : cells_hit(state, caster, area, cue->to);
  return cue;
}

Shown show(const State& state, const event::Cast& cast) {
  const protocol::Ability* skill = skill_of(state, cast);
  return skill != nullptr && skill->timing != "at_once" ? Shown() : taking_effect(state, cast);
}

Shown show(const State& state, const event::Fired& fired) { return taking_effect(state, fired); }
Shown show(const State& state, const event::Used& used) { return cue_on(state, used.id, Kind::fired); }
Shown show(const State& state, const event::Died& died) { return cue_on(state, died.id, Kind::died); }

Shown show(const State& /*state*/, const event::Moved& moved) {
  return Cue{.kind = Kind::moved, .id = moved.id, .from = moved.from, .to = moved.to};
}

Shown show(const State& state, const event::Attacked& attacked) {
  Shown cue = cue_on(state, attacked.id, Kind::attacked);
  const Entity* target = find_entity(state, attacked.target);
  if (!cue || target == nullptr) return {};
  cue->other = target->id;
  cue->to = closest_cell(*target, cue->from);
  return cue;
}

Shown show(const State& state, const event::Hp& hp) {
  if (hp.blocked || (hp.applied == 0 && hp.absorbed > 0)) return cue_on(state, hp.id, Kind::remark, {"blocked"});
  const bool harms = hp.effect == "damage" || hp.effect == "drain";
  if (hp.effect == "max_hp" || (!harms && hp.applied == 0)) return {};
  Shown cue = harms ? cue_on(state, hp.id, Kind::hurt, {fmt::format("-{}", hp.applied), Tone::bad})
                    : cue_on(state, hp.id, Kind::healed, {fmt::format("+{}", hp.applied), Tone::good});
  if (cue) cue->critical = hp.critical;
  return cue;
}

Shown show(const State& state, const event::Missed& missed) { return cue_on(state, missed.id, Kind::remark, {"miss"}); }

Shown show(const State& state, const event::Interrupted& skill) {
  return cue_on(state, skill.id, Kind::remark, {"interrupted", Tone::notice});
}

Shown show(const State& state, const event::StatusAdded& added) {
  return cue_on(state, added.id, Kind::remark, {capitalised(title_or(added.title, added.status)), Tone::notice});
}

Shown show(const State& state, const event::Marched& marched) { return cue_on(state, marched.id, Kind::moved); }
Shown show(const State& state, const event::Deployed& deployed) { return cue_on(state, deployed.id, Kind::fired); }

Shown show(const State& /*state*/, const event::TerrainChanged& changed) {
  return Cue{.kind = Kind::fired, .from = changed.at, .to = changed.at};
}

Shown show(const State& state, const event::ChoiceDropped& dropped) {
  Shown cue = cue_on(state, dropped.id, Kind::remark, {"cannot act", Tone::notice});
  return cue && find_entity(state, dropped.id)->alive ? cue : Shown();
}

Shown show(const State& state, const event::LevelUp& up) {
  return cue_on(state, up.id, Kind::remark, {fmt::format("Level {}", up.level), Tone::good});
}

Shown show(const State& /*state*/, const auto& /*other*/) { return {}; }

}  // namespace

std::optional<Cue> cue_for(const Match& match, const protocol::Event& event) {
  return std::visit([&](const auto& which) { return show(match.state, which); }, event);
}

}  // namespace fray::client::ui::detail
