#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "fray/host/base/invariants.hpp"

namespace fray::host {

// One state, and the states that may come after it.
template <class State>
struct Transitions {
  constexpr Transitions(State own, std::string_view own_name, std::initializer_list<State> next_states)
      : state(own), name(own_name) {
    for (const State one : next_states) next |= bit_of(one);
  }

  static constexpr std::uint32_t bit_of(State one) { return std::uint32_t{1} << static_cast<unsigned>(one); }

  State state;
  std::string_view name;
  std::uint32_t next = 0;
};

// Holds a state, and checks each change against `Table`: an array of `Transitions`, in the order of their enum.
template <const auto& Table>
class StateMachine {
 public:
  using State = decltype(Table.front().state);

  explicit StateMachine(State first) : state_(first) {
    static_assert(is_in_order(), "the table lists the states in the order of their enum");
  }

  // Whether it is in any of them.
  bool is(auto... states) const { return ((state_ == states) || ...); }

  void become(State next) {
    if ((row_of(state_).next & Transitions<State>::bit_of(next)) == 0) refuse(next);
    state_ = next;
  }

 private:
  static constexpr const Transitions<State>& row_of(State state) { return Table[static_cast<std::size_t>(state)]; }

  static constexpr bool is_in_order() {
    for (std::size_t row = 0; row < Table.size(); ++row) {
      if (static_cast<std::size_t>(Table[row].state) != row) return false;
    }
    return true;
  }

  [[noreturn, gnu::noinline]] void refuse(State next) const {
    report_broken(std::string(row_of(next).name).append(" cannot come after ").append(row_of(state_).name));
  }

  State state_;
};

}  // namespace fray::host
