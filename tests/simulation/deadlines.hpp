#pragma once

#include "fray/host/match/agenda.hpp"
#include "schedule.hpp"

namespace fray::simulation {

// Holds each commit to the deadlines that the commits before it have stored.
class Deadlines {
 public:
  explicit Deadlines(Schedule& schedule) : schedule_(schedule) {}

  void add(const store::Entry& entry);
  // Their sum, as the store has it.
  void note_outages(std::chrono::milliseconds outages);
  // Only once all has been calm for a while.
  void check_none_is_overdue() const;

 private:
  Schedule& schedule_;
  std::map<std::string, host::Agenda> agendas_;
  // The deadlines as they were committed, without the outages since.
  std::map<std::string, host::Agenda> promised_;
  std::chrono::milliseconds outages_{};
};

}  // namespace fray::simulation
