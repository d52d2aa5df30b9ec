#pragma once

#include <optional>
#include <vector>

#include "fray/bots/judge.hpp"
#include "fray/bots/known.hpp"
#include "fray/bots/playout.hpp"
#include "fray/bots/temper.hpp"

namespace fray::bots {

struct Strength {
  // For one choice.
  Work work = 0;
  // The most of its own turns that it looks ahead.
  int turns = 0;
  // The most of them for which it tries actions, and does not leave them to the basic bot.
  int planned_turns = 0;
  // See `candidates_for`.
  int width = 0;
};

// One choice of the searching bot, a little at a time. It tries each candidate once in one guess, and then longer
// lines, into its next turns too. The best lines go on to further guesses, and the worse half drop out at each stage.
class Search {
 public:
  // All that it draws comes from the `key`.
  Search(Known known, const Strength& strength, const Temper& temper, const engine::DiceKey& key);

  bool is_done() const { return stage_ == Stage::done; }
  // Plays one input in one guess, or gets ready for that.
  void think();
  // A line for each first action, best first.
  std::vector<Line> ranking() const;
  // At the seat's next turn, after the best line. Empty where that would tell nothing of how its rivals play.
  Places expected_places();
  const ScriptLog& log() const { return judge_.log(); }
  // Of its lines, and of the battles that it holds at most.
  std::size_t bytes() const { return bytes_ + engine::list_bytes(lines_); }

 private:
  enum class Stage : std::uint8_t { lines, finals, done };

  struct Tried {
    Line line;
    // Among the first actions.
    std::size_t first = 0;
    // It is what the basic bot would do.
    bool is_usual = false;
    Score total = 0;
    int guesses = 0;
    bool can_go_on = false;
  };

  engine::Battle guess(int number);
  void offer_lines(const engine::Battle& battle, const Tried* before);
  void note(const Playout& playout);
  Score mean_of(const Tried& tried) const;
  void sort_by_mean(std::vector<Tried>::iterator end);
  bool may_plan_for(engine::Tick tick, const Line& line) const;
  bool lengthen_a_line();
  void go_on_with_lines();
  void choose_finalists();
  void go_on_with_finals();

  Known known_;
  Strength strength_;
  Score margin_;
  Playout::Rivals rivals_;
  engine::DiceKey key_;
  Work work_ = 0;
  // The one in which lines are being tried.
  engine::Battle guess_;
  std::size_t bytes_ = 4 * guess_.bytes();
  Judge judge_;
  Playout::Horizon horizon_;
  Stage stage_ = Stage::lines;
  std::vector<Tried> lines_;
  // The line that is being played, or is to be played next.
  std::size_t next_ = 0;
  std::optional<Playout> playout_;
  int lengthened_ = 0;
  bool has_drawn_ = !known_.hidden_items.empty() || known_.world.seals_choices();
  // In the finals: the first so many lines are still in, and this is the number of the guess.
  std::size_t finalists_ = 0;
  int guess_number_ = 0;
  Work next_cut_ = 0;
  Work between_cuts_ = 0;
  // Some line has fared differently in two guesses.
  bool is_chancy_ = false;
};

}  // namespace fray::bots
