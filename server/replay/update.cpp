#include "fray/replay/update.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/replay/difference.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/reader.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/skill_names.hpp"

namespace fray::replay {
namespace {

using engine::Phase;
using engine::Seat;

// Empty if its facts were not recorded.
std::optional<engine::Facts> facts_to_follow(const Origin& recorded, const engine::Facts& facts) {
  if (!recorded.pack->rules->ruleset.records_facts) return {};
  return facts;
}

// Format 1 has only slots, so its match is played alongside to learn what they held.
std::optional<engine::Battle> battle_for_slots(const Origin& recorded) {
  if (format_of(recorded.pack->rules->ruleset) > 1) return {};
  return engine::Battle(recorded.setup());
}

class Updater {
 public:
  Updater(Reader& reader, const std::shared_ptr<const content::Pack>& pack)
      : reader_(reader),
        as_recorded_(battle_for_slots(reader.origin())),
        recorder_(origin_under(pack), reader.match()) {}

  Updated run() && {
    bool had_finished = false;
    while (auto step = reader_.next()) {
      name_skills(*step);
      updated_.old_steps = step->number;
      had_finished = step->line.find(R"({"event":"finished")") != std::string_view::npos;
      if (updated_.rest.empty() && take(*step)) continue;
      updated_.rest.append(step->line) += '\n';
      ++updated_.rest_steps;
    }
    if (updated_.first_change > 0 && updated_.rest.empty()) {
      finish_run();
      if (had_finished) play_out();
    }
    updated_.steps = recorder_.steps();
    updated_.recording = std::move(recorder_).finish();
    return std::move(updated_);
  }

 private:
  const engine::World& world() const { return recorder_.battle().world(); }

  Origin origin_under(const std::shared_ptr<const content::Pack>& pack) {
    reader_.expect_scripts_of(*pack);
    Origin origin = reader_.origin();
    origin.facts = facts_to_follow(origin, origin.facts.value());
    origin.pack = pack;
    return origin;
  }

  void name_skills(RecordedStep& step) {
    if (!as_recorded_) return;
    step.skills = skills_in(step.input, as_recorded_->world());
    if (as_recorded_->apply(step.input)) as_recorded_.reset();
  }

  engine::Verdict apply_as_meant(const RecordedStep& step, std::optional<engine::Facts> facts = {}) {
    engine::Input input = step.input;
    if (engine::Verdict refusal = find_slots(input, step.skills, world())) return refusal;
    return recorder_.apply(input, std::move(facts));
  }

  // False if the input no longer applies.
  bool take(const RecordedStep& step) {
    note_who_plays(step.input);
    if (updated_.first_change > 0) return take_after_change(step);

    // Up to the first change, every step is as it was recorded, bots' choices and cuts too.
    const bool applies = !apply_as_meant(step, facts_to_follow(reader_.origin(), step.facts));
    if (!applies || !have_same_events(step.line, recorder_.line())) updated_.first_change = step.number;
    return applies || take_after_change(step);
  }

  void note_who_plays(const engine::Input& input) {
    if (const auto* control = std::get_if<engine::Control>(&input)) stood_in_.erase(control->seat);
    const auto* command = std::get_if<engine::Command>(&input);
    if (command == nullptr) return;
    if (command->by_bot) {
      stood_in_.insert(command->seat);
    } else {
      stood_in_.erase(command->seat);
    }
  }

  bool take_after_change(const RecordedStep& step) {
    const auto* command = std::get_if<engine::Command>(&step.input);
    const auto* advance = std::get_if<engine::Advance>(&step.input);
    const bool continues_run = advance != nullptr && advance->ticks == 0;
    if (!continues_run) finish_run();
    if (command != nullptr && command->by_bot) {
      if (!play_bot(command->seat) && !play_any_bot()) ++updated_.inputs_passed_over;
    } else if (advance != nullptr &&
               (continues_run ? !recorder_.battle().needs_advance() : world().phase == Phase::finished)) {
      ++updated_.inputs_passed_over;
    } else if (!take_as_it_is(step)) {
      return false;
    }
    return true;
  }

  bool take_as_it_is(const RecordedStep& step) {
    // Bots now have things to do at other moments than the recorded ones.
    const bool moves_clock = world().in_real_time() && std::holds_alternative<engine::Advance>(step.input);
    while (moves_clock && add_bot_step()) {
    }
    engine::Verdict refusal = apply_as_meant(step);
    while (refusal && refusal->code == engine::RefusalCode::not_your_turn && add_bot_step())
      refusal = apply_as_meant(step);
    if (refusal) {
      updated_.refusal = fmt::format("step {} ({}) no longer applies: {}", step.number,
                                     describe_input(step.input, world(), step.skills), refusal->reason);
    }
    return !refusal;
  }

  // A match that used to end is played to its end, unless that takes a player.
  void play_out() {
    const auto has_player = [&] {
      for (int seat = 0; seat < std::ssize(world().seats); ++seat) {
        if (world().seats[seat].in_play() && !is_bot(static_cast<Seat>(seat))) return true;
      }
      return false;
    };
    const auto tick = [&] {
      return world().in_real_time() && !has_player() && has_room() && !recorder_.apply(engine::Advance{1});
    };
    do {
      finish_run();
    } while (add_bot_step() || tick());
  }

  void finish_run() {
    while (recorder_.battle().needs_advance()) std::ignore = recorder_.apply(engine::Advance{});
  }

  bool has_room() { return added_steps_++ < limits::added_steps; }

  bool add_bot_step() {
    if (added_steps_ >= limits::added_steps || !play_any_bot()) return false;
    ++added_steps_;
    finish_run();
    return true;
  }

  bool is_bot(Seat seat) const {
    return world()[seat].controller == engine::Controller::bot || stood_in_.contains(seat);
  }

  bool play_bot(Seat seat) {
    const auto command =
        number_of(seat) < std::ssize(world().seats) ? recorder_.battle().bot_command(seat) : std::nullopt;
    return command && !recorder_.apply(*command);
  }

  bool play_any_bot() {
    return std::ranges::any_of(seats_by_tick(world()), [&](Seat seat) { return is_bot(seat) && play_bot(seat); });
  }

  Reader& reader_;
  std::optional<engine::Battle> as_recorded_;
  Recorder recorder_;
  Updated updated_;
  // Seats whose latest command was a bot's, whoever controls them.
  std::set<Seat> stood_in_;
  std::int64_t added_steps_ = 0;
};

}  // namespace

Updated update(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  Reader reader(recording);
  return Updater(reader, content::read_under(engine::latest_rules, pack ? pack : reader.origin().pack)).run();
}

}  // namespace fray::replay
