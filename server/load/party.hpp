#pragma once

#include <deque>

#include "fray/load/bot.hpp"

namespace fray::load {

// The bots of one match, and of the next when that ends. It has one command under way at a time.
class Party {
 public:
  Party(Run& run, int number);

  int number() const { return number_; }
  // Empty between matches.
  const std::string& match() const { return match_; }
  std::optional<protocol::Seed> seed() const;
  bool is_in_first_match() const { return matches_finished_ == 0; }
  bool has_played_enough() const { return run_.plan.commands > 0 && commands_ >= run_.plan.commands; }
  bool has_command_under_way() const { return sent_.has_value(); }

  void start_playing(Clock::time_point start);
  void go_on();
  void check_progress(Clock::time_point now);
  void hand_in_receipts();

  // What its bots tell it.
  void move_to(std::string match);
  void seat_bots(int seats);
  void note_the_end() { has_ended_ = true; }
  void count_command();
  void drop_command() { sent_.reset(); }

 private:
  void play();

  Run& run_;
  int number_;
  std::deque<Bot> bots_;
  int seats_ = 0;
  bool is_seated_ = false;
  std::string match_;
  bool has_ended_ = false;
  int matches_finished_ = 0;
  std::int64_t commands_ = 0;
  std::size_t last_player_ = 0;
  // At a fixed rate, when the next command should go. Its latency counts from then, however late it is sent.
  std::optional<Clock::time_point> due_;
  bool has_alarm_ = false;
  std::optional<Clock::time_point> sent_;
  Clock::time_point last_progress_ = Clock::now();
};

}  // namespace fray::load
