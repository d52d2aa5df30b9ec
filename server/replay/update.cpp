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

class Updater {
 public:
  Updater(Reader& reader, const std::shared_ptr<const content::Pack>& pack, Gaps gaps)
      : reader_(reader),
        gaps_(gaps),
        as_recorded_(reader.origin().setup()),
        recorder_(origin_under(pack), reader.match()) {}

  Updated run() && {
    Outcomes& outcomes = updated_.outcomes;
    std::int64_t old_steps = 0;
    bool had_finished = false;
    while (auto step = reader_.next()) {
      play_as_recorded(*step);
      old_steps = step->number;
      had_finished = step->line.find(R"({"event":"finished")") != std::string_view::npos;
      if (goes_on() && take(*step)) continue;
      updated_.rest.append(step->line) += '\n';
      ++outcomes.inputs_replaced;
    }
    if (updated_.first_change > 0 && goes_on()) {
      finish_run();
      if (had_finished) play_out();
    }
    outcomes.was = ending_of(as_recorded_.world(), old_steps);
    outcomes.was.is_finished = outcomes.was.is_finished || had_finished;
    outcomes.now = ending_of(world(), recorder_.steps());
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

  bool goes_on() const { return updated_.rest.empty() || gaps_ == Gaps::go_to_bots; }

  // To learn how it ended and, since format 1 has only slots, what they held.
  void play_as_recorded(RecordedStep& step) {
    if (format_of(as_recorded_.world().rules()) == 1) step.skills = skills_in(step.input, as_recorded_.world());
    engine::Facts facts = step.facts;
    facts.is_of_other_scripts = false;
    std::ignore = as_recorded_.apply(step.input, facts);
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
    } else if (continues_run ? !recorder_.battle().needs_advance()
                             : world().phase == Phase::finished &&
                                   (advance != nullptr || std::holds_alternative<engine::End>(step.input))) {
      ++updated_.inputs_passed_over;
    } else if (!take_as_it_is(step)) {
      if (command != nullptr && gaps_ == Gaps::go_to_bots) stand_in(command->seat);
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
    if (refusal && updated_.rest.empty()) {
      updated_.refusal = fmt::format("step {} ({}) no longer applies: {}", step.number,
                                     describe_input(step.input, world(), step.skills), refusal->reason);
    }
    return !refusal;
  }

  // For one choice of that seat's or, if the match now waits for another player, of theirs.
  void stand_in(Seat seat) {
    if (play_bot(seat) || world().in_real_time()) return;
    std::ignore = std::ranges::any_of(seats_by_tick(world()), [&](Seat other) { return play_bot(other); });
  }

  // A match that used to end is played to its end, unless that takes a player whom no bot may replace.
  void play_out() {
    for (const Seat seat : seats_by_tick(world())) {
      if (gaps_ == Gaps::go_to_bots) stood_in_.insert(seat);
    }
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
  Gaps gaps_;
  engine::Battle as_recorded_;
  Recorder recorder_;
  Updated updated_;
  // Seats whose latest command was a bot's, whoever controls them.
  std::set<Seat> stood_in_;
  std::int64_t added_steps_ = 0;
};

}  // namespace

Updated update(std::istream& recording, const std::shared_ptr<const content::Pack>& pack, Gaps gaps) {
  Reader reader(recording);
  return update(reader, content::read_under(engine::latest_rules, pack ? pack : reader.origin().pack), gaps);
}

Updated update(Reader& reader, const std::shared_ptr<const content::Pack>& pack, Gaps gaps) {
  return Updater(reader, pack, gaps).run();
}

}  // namespace fray::replay
