#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "fray/store/store.hpp"

namespace fray::store {

// A store for callers that must not wait. It may be called from any thread, and calls back on any, perhaps at once.
class Journal {
 public:
  // Gets null once the entry is durable. After a failure the entry may or may not be stored.
  using Done = std::function<void(std::exception_ptr failure)>;
  // Must not throw.
  using Task = std::function<void(Store& store)>;

  // Finishes what it was given.
  virtual ~Journal() = default;

  virtual void commit(Entry&& entry, Done done) = 0;
  // In turn with the commits.
  virtual void run(Task task) = 0;
  // For a task that only reads. It sees every commit that has been reported, and delays none.
  virtual void read(Task task) { run(std::move(task)); }
  // For housekeeping that writes. It runs beside the commits if the store takes two writers, and else between them.
  virtual void maintain(Task task) { run(std::move(task)); }
};

// A store that waits gets a thread, which commits all that arrived during the last commit as one transaction.
// Each further connection that it gives has a thread too.
std::unique_ptr<Journal> make_journal(std::unique_ptr<Store> store);

}  // namespace fray::store
