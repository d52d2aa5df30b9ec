#include "fray/host/match/agenda.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>

// It is saved as numbers with spaces between them, since every command writes it: `missed_turns`, `is_played_openly`,
// and for each turn its flags, seat, number, `known_to` and time. A deadline counts from the alarm, so it moves with
// it.
namespace fray::host {
namespace {

constexpr std::int64_t flag_of_an_answer = 1;
constexpr std::int64_t flag_of_being_awaited = 2;
constexpr std::int64_t flag_of_a_deadline = 4;
constexpr std::int64_t flag_of_being_closed = 8;

void append_numbers(std::string& text, std::integral auto... numbers) {
  constexpr std::size_t longest_number_bytes = 20;
  std::array<char, sizeof...(numbers) * (longest_number_bytes + 1)> digits;
  char* end = digits.data();
  for (const std::int64_t number : {static_cast<std::int64_t>(numbers)...}) {
    end = std::to_chars(end, end + longest_number_bytes, number).ptr;
    *end++ = ' ';
  }
  text.append(digits.data(), end - digits.data());
}

void append_turn(std::string& text, std::int64_t flags, const AwaitedTurn& turn, std::uint64_t known_to,
                 std::chrono::milliseconds time) {
  append_numbers(text, flags + (turn.is_answer ? flag_of_an_answer : 0), number_of(turn.seat), turn.number, known_to,
                 time.count());
}

// 0 if there is none.
std::int64_t take_saved_number(std::string_view& rest) {
  const std::string_view digits = rest.substr(0, rest.find(' '));
  rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
  std::int64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace

const Agenda::Turn* Agenda::turn_of(engine::Seat seat) const {
  const auto found = std::ranges::find(turns, seat, [](const Turn& turn) { return turn.which.seat; });
  return found == turns.end() ? nullptr : &*found;
}

void Agenda::postpone(std::chrono::milliseconds delay) {
  if (alarm) *alarm += delay;
  for (Turn& turn : turns) {
    if (turn.deadline) *turn.deadline += delay;
  }
}

store::Agenda Agenda::save() const {
  store::Agenda saved{.alarm = alarm};
  append_numbers(saved.text, missed_turns, is_played_openly ? 1 : 0);
  for (const Turn& turn : turns) {
    append_turn(saved.text, (turn.is_awaited ? flag_of_being_awaited : 0) + (turn.deadline ? flag_of_a_deadline : 0),
                turn.which, turn.known_to, turn.deadline ? *turn.deadline - alarm.value() : Date::duration::zero());
  }
  for (const ClosedTurn& turn : closed) append_turn(saved.text, flag_of_being_closed, turn.which, 0, turn.used);
  return saved;
}

Agenda Agenda::restore(const store::Agenda& saved) {
  std::string_view rest = saved.text;
  Agenda agenda{.alarm = saved.alarm};
  agenda.missed_turns = static_cast<int>(take_saved_number(rest));
  agenda.is_played_openly = take_saved_number(rest) != 0;
  while (!rest.empty()) {
    const std::int64_t flags = take_saved_number(rest);
    const AwaitedTurn which{static_cast<engine::Seat>(take_saved_number(rest)), take_saved_number(rest),
                            (flags & flag_of_an_answer) != 0};
    const auto known_to = static_cast<std::uint64_t>(take_saved_number(rest));
    const std::chrono::milliseconds time(take_saved_number(rest));
    if ((flags & flag_of_being_closed) != 0) {
      agenda.closed.push_back({which, time});
      continue;
    }
    agenda.turns.push_back({which, (flags & flag_of_being_awaited) != 0, known_to});
    if ((flags & flag_of_a_deadline) != 0 && saved.alarm) agenda.turns.back().deadline = *saved.alarm + time;
  }
  return agenda;
}

}  // namespace fray::host
