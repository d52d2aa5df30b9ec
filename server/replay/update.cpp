#include "fray/replay/update.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/replay/inputs.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/reader.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/skill_names.hpp"

namespace fray::replay {
namespace {

using engine::Phase;
using engine::Seat;

Origin under_latest_rules(Origin origin, const std::shared_ptr<const content::Pack>& pack) {
  origin.pack = content::read_under(engine::latest_rules, pack ? pack : origin.pack);
  origin.facts.reset();
  return origin;
}

// A step's digest changes with the version of the rules, even where it plays alike.
std::string_view events_in(std::string_view line) {
  const std::size_t first = std::min(line.find(R"(,"events":[)"), line.size());
  return line.substr(first, line.rfind(R"(,"digest":")") - first);
}

class Updater {
 public:
  Updater(Reader& reader, const std::shared_ptr<const content::Pack>& pack)
      : reader_(reader), recorder_(under_latest_rules(reader.origin(), pack), reader.match()) {
    if (format_of(reader.origin().pack->rules->ruleset) == 1) as_recorded_.emplace(reader.origin().setup());
  }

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
    if (updated_.rest.empty()) had_finished ? play_out() : finish_run();
    updated_.steps = recorder_.steps();
    updated_.recording = std::move(recorder_).finish();
    return std::move(updated_);
  }

 private:
  const engine::World& world() const { return recorder_.battle().world(); }

  // Format 1 has only slots, so its match is played alongside to learn what they held.
  void name_skills(RecordedStep& step) {
    if (!as_recorded_) return;
    step.skills = skills_in(step.input, as_recorded_->world());
    if (as_recorded_->apply(step.input)) as_recorded_.reset();
  }

  engine::Verdict apply_as_meant(const RecordedStep& step) {
    engine::Input input = step.input;
    if (const engine::Verdict refusal = find_slots(input, step.skills, world())) return refusal;
    return recorder_.apply(input);
  }

  // False if the input no longer applies.
  bool take(const RecordedStep& step) {
    const auto* command = std::get_if<engine::Command>(&step.input);
    const auto* advance = std::get_if<engine::Advance>(&step.input);
    const bool continues_run = advance != nullptr && advance->ticks == 0;
    if (!continues_run) finish_run();
    if (command != nullptr && command->by_bot) {
      stood_in_.insert(command->seat);
      if (!play_bot(command->seat) && !play_any_bot()) ++updated_.inputs_passed_over;
    } else if (advance != nullptr &&
               (continues_run ? !recorder_.battle().needs_advance() : world().phase == Phase::finished)) {
      ++updated_.inputs_passed_over;
    } else if (!take_as_it_is(step)) {
      return false;
    }
    has_diverged_ = has_diverged_ || events_in(recorder_.line()) != events_in(step.line);
    return true;
  }

  bool take_as_it_is(const RecordedStep& step) {
    if (const auto* command = std::get_if<engine::Command>(&step.input)) stood_in_.erase(command->seat);
    if (const auto* control = std::get_if<engine::Control>(&step.input)) stood_in_.erase(control->seat);
    // Bots now have things to do at other moments than the recorded ones.
    const bool moves_clock = world().in_real_time() && std::holds_alternative<engine::Advance>(step.input);
    while (has_diverged_ && moves_clock && add_bot_step()) {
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
    for (int number = 0; number < std::ssize(world().seats); ++number) {
      if (const auto seat = static_cast<Seat>(number); is_bot(seat) && play_bot(seat)) return true;
    }
    return false;
  }

  Reader& reader_;
  Recorder recorder_;
  std::optional<engine::Battle> as_recorded_;
  Updated updated_;
  // Seats whose latest command was a bot's, whoever controls them.
  std::set<Seat> stood_in_;
  bool has_diverged_ = false;
  std::int64_t added_steps_ = 0;
};

}  // namespace

Updated update(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  Reader reader(recording);
  return Updater(reader, pack).run();
}

}  // namespace fray::replay
