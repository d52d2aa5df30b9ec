#include "fray/bots/search.hpp"

#include <bit>

#include "fray/bots/candidates.hpp"
#include "fray/bots/guess.hpp"

namespace fray::bots {
namespace {

using namespace engine;

constexpr std::size_t most_finalists = 8;
// With work for fewer, the basic bot's action is as good as any that it could find.
constexpr Work fewest_copies = 32;

// It only has to change when dice are rolled, so it may wrap.
std::uint64_t draws_in(const World& world) {
  auto draws = static_cast<std::uint64_t>(world.draws);
  for (const Entity& entity : world.entities) draws += static_cast<std::uint32_t>(entity.draws);
  return draws;
}

bool only_undoes(const Action& action, const Action& last) {
  if (action.kind != ActionKind::cancel || last.kind != ActionKind::cast) return false;
  return action.slot == last.slot && action.actor == last.actor;
}

// Walking about with nobody in view leaves nothing to judge.
bool is_exploring(const World& world, const Judge& judge, const Action& usual) {
  const bool has_something_to_judge = judge.sees_enemies() || world.scenario().judge_script != nullptr;
  return world.has_map() && !has_something_to_judge && usual.kind != ActionKind::choose;
}

}  // namespace

Search::Search(Known known, const Strength& strength, const Temper& temper, const DiceKey& key)
    : known_(std::move(known)),
      strength_(strength),
      margin_(temper.margin()),
      rivals_(temper.is_wary() ? Playout::Rivals::hold_ground : Playout::Rivals::close_in),
      key_(key),
      guess_(guess(0)),
      judge_(guess_.world(), guess_.world().team_of(known_.seat), known_.may_more_come, temper.percent_for_harm()) {
  offer_lines(guess_, nullptr);
  if (lines_.size() < 2) {
    stage_ = Stage::done;
    return;
  }
  // The first playout finds out how far it can afford to look.
  const Tick stride = ticks_of_a_turn(guess_.world(), guess_.world().get(guess_.turn_of(known_.seat)->actor));
  const Tick next_turn =
      guess_.world().tick_of(known_.seat) + stride - (guess_.world().has_fixed_turns() ? stride / 2 : 0);
  horizon_ = {.tick = next_turn,
              .cheap = strength_.work / (5 * std::ssize(lines_)),
              .stride = stride,
              .furthest = next_turn + ((strength_.turns - 1) * stride),
              .most = strength_.work / 3};
}

Battle Search::guess(int number) {
  work_ += (2 * work_of_a_copy(known_.world)) + (2 * std::ssize(known_.open_casts) * work_of_an_input(known_.world));
  return guess_from(known_, key_, number);
}

void Search::offer_lines(const Battle& battle, const Tried* before) {
  Effort effort = 0;
  const std::optional<Command> usual = battle.bot_command(known_.seat, effort);
  if (!usual) return;
  const Tick tick = battle.world().tick_of(known_.seat);
  const bool is_too_large = work_of_a_copy(battle.world()) > strength_.work / fewest_copies;
  if (before == nullptr && (is_too_large || is_exploring(battle.world(), judge_, usual->action)))
    return lines_.push_back({{{tick, usual->action}}});
  const bool was_usual = before == nullptr || before->is_usual;
  for (Action& action : candidates_for(battle, *usual, strength_.width, effort)) {
    if (before != nullptr && only_undoes(action, before->line.back().action)) continue;
    Tried tried = before != nullptr ? Tried{before->line, before->first} : Tried{.first = lines_.size()};
    tried.is_usual = was_usual && action == usual->action;
    tried.line.push_back({tick, std::move(action)});
    bytes_ += list_bytes(tried.line);
    lines_.push_back(std::move(tried));
  }
  work_ += work_of(battle.world(), effort);
}

void Search::think() {
  if (!playout_) return stage_ == Stage::lines ? go_on_with_lines() : go_on_with_finals();
  if (playout_->play_on(judge_)) return;
  note(*playout_);
  playout_.reset();
  ++next_;
}

void Search::note(const Playout& playout) {
  work_ += playout.work() + work_of_an_input(playout.world());
  horizon_.tick = horizon_.furthest = playout.horizon();
  Tried& tried = lines_[next_];
  if (playout.was_refused()) return;
  has_drawn_ |= draws_in(playout.world()) != draws_in(guess_.world());
  const Score score = judge_.score(playout.world(), playout.standing(judge_));
  if (playout.world().scenario().judge_script != nullptr) work_ += effort_of::script_call_in_a_guess;
  is_chancy_ |= tried.guesses > 0 && score * tried.guesses != tried.total;
  tried.total += score;
  ++tried.guesses;
  const std::optional<Tick> next = playout.next_choice();
  tried.can_go_on = next && may_plan_for(*next, tried.line);
}

// A plan for a later turn is of no use if it rests on a guess at cards or at a rival's secret choice.
bool Search::may_plan_for(Tick tick, const Line& line) const {
  if (tick == line.back().tick) return true;
  if (guess_.world().has_fixed_turns() || !known_.hidden_items.empty() || tick >= horizon_.tick) return false;
  int turns = 1;
  for (std::size_t place = 1; place < line.size(); ++place) turns += line[place].tick != line[place - 1].tick ? 1 : 0;
  return turns < strength_.planned_turns;
}

// Of lines that do as well, the shortest wins.
Score Search::mean_of(const Tried& tried) const {
  if (tried.guesses == 0) return std::numeric_limits<Score>::min();
  return (tried.total / tried.guesses) + (tried.is_usual ? margin_ : 0) - std::ssize(tried.line);
}

void Search::sort_by_mean(std::vector<Tried>::iterator end) {
  std::ranges::stable_sort(lines_.begin(), end, std::greater(), [&](const Tried& tried) { return mean_of(tried); });
}

// By turns the best and the shortest, since the first action of a good order may look bad by itself.
bool Search::lengthen_a_line() {
  const bool takes_shortest = ++lengthened_ % 2 == 0;
  const auto best = std::ranges::max_element(lines_, {}, [&](const Tried& tried) {
    return std::tuple(tried.can_go_on, takes_shortest ? -std::ssize(tried.line) : 0, mean_of(tried));
  });
  if (!std::exchange(best->can_go_on, false)) return false;
  // A copy, since the list is about to grow.
  const Tried before{best->line, best->first, best->is_usual};
  Playout playout(guess_, known_.seat, before.line, horizon_, rivals_);
  while (!playout.next_choice()) require(playout.play_on(judge_), "a line plays alike twice in one guess");
  work_ += playout.work();
  offer_lines(playout.battle(), &before);
  return true;
}

void Search::go_on_with_lines() {
  const bool is_of_first_actions = next_ < lines_.size() && lines_[next_].line.size() == 1;
  // Where nothing is left to chance, further guesses would tell nothing new.
  const bool has_time = work_ < strength_.work * (is_of_first_actions || !has_drawn_ ? 8 : 7) / 10;
  if (has_time && next_ < lines_.size()) {
    playout_.emplace(guess_, known_.seat, lines_[next_].line, horizon_, rivals_);
  } else if (!has_time || !lengthen_a_line()) {
    choose_finalists();
  }
}

// The best line for each first action.
void Search::choose_finalists() {
  sort_by_mean(lines_.end());
  std::vector<bool> is_taken(lines_.size());
  std::erase_if(lines_, [&](const Tried& tried) {
    const bool is_second = is_taken[tried.first];
    is_taken[tried.first] = true;
    return is_second;
  });
  const auto tried = static_cast<std::size_t>(std::ranges::count(lines_, 1, &Tried::guesses));
  const auto affordable = static_cast<std::size_t>((strength_.work - std::min(work_, strength_.work)) *
                                                   static_cast<Work>(next_) / (2 * work_));
  finalists_ = std::min({tried, most_finalists, std::max<std::size_t>(affordable, 2)});
  const auto cuts = static_cast<Work>(std::bit_width(std::max<std::size_t>(finalists_, 2) - 1));
  between_cuts_ = (strength_.work - work_) / cuts;
  next_cut_ = work_ + between_cuts_;
  next_ = finalists_;
  stage_ = Stage::finals;
}

void Search::go_on_with_finals() {
  if (next_ < finalists_) {
    playout_.emplace(guess_, known_.seat, lines_[next_].line, horizon_, rivals_);
    return;
  }
  sort_by_mean(lines_.begin() + static_cast<std::ptrdiff_t>(finalists_));
  if (work_ >= next_cut_) {
    finalists_ = (finalists_ + 1) / 2;
    next_cut_ += between_cuts_;
  }
  constexpr int guesses_to_show_chance = 3;
  const bool is_settled = ++guess_number_ >= (is_chancy_ ? most_guesses : guesses_to_show_chance);
  if (finalists_ < 2 || is_settled || work_ >= strength_.work) {
    stage_ = Stage::done;
    return;
  }
  guess_ = guess(guess_number_);
  next_ = 0;
}

Places Search::expected_places() {
  const World& world = known_.world;
  const Team team = world.team_of(known_.seat);
  if (lines_.size() < 2 || !world.has_map() || world.has_fixed_turns() || places_of_rivals(world, team).empty())
    return {};
  Playout playout(guess(0), known_.seat, lines_.front().line, horizon_, Playout::Rivals::close_in);
  while (playout.play_on(judge_)) {
    const bool is_later = playout.world().tick_of(known_.seat) > world.tick_of(known_.seat);
    if (is_later && playout.battle().turn_of(known_.seat) != nullptr) return places_of_rivals(playout.world(), team);
  }
  return {};
}

std::vector<Line> Search::ranking() const {
  std::vector<Line> lines;
  lines.reserve(lines_.size());
  for (const Tried& tried : lines_) lines.push_back(tried.line);
  return lines;
}

}  // namespace fray::bots
