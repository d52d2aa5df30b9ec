#pragma once

#include "deadlines.hpp"
#include "fray/store/journal.hpp"
#include "history.hpp"

namespace fray::simulation {

// The store that every server of a run uses, and outlives them.
struct Database {
  // Throws as the store does.
  void commit(const store::Entry& entry);

  History& history;
  Deadlines& deadlines;
  std::unique_ptr<store::Store> store;
  // Across a network, a commit can land after its sender has died or given up.
  bool is_remote = false;
};

// One connection to the database, which does one thing at a time, and fails in every way that a real one can.
class StoreLink final : public store::Journal {
 public:
  StoreLink(Schedule& schedule, Database& database, const Condition& process, const Time& cut_off_until);
  ~StoreLink() override;

  void commit(store::Entry&& entry, Done done) override;
  void run(store::Journal::Task task) override;
  void clear();

 private:
  class FlakyStore;

  void enqueue(simulation::Task work);
  void start_next();
  void send(store::Entry entry, Done done);
  std::exception_ptr land(const store::Entry& entry);
  void answer(Done done, std::exception_ptr failure);
  Duration latency();

  Schedule& schedule_;
  Database& database_;
  const Condition& process_;
  const Time& cut_off_until_;
  std::unique_ptr<FlakyStore> flaky_;
  Lane thread_;
  std::deque<simulation::Task> waiting_;
  bool is_busy_ = false;
};

}  // namespace fray::simulation
