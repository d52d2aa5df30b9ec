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

  virtual void commit(Entry entry, Done done) = 0;
  virtual void run(Task task) = 0;
};

// A store that waits gets a thread, which commits all that arrived during the last commit as one transaction.
std::unique_ptr<Journal> make_journal(std::unique_ptr<Store> store);

}  // namespace fray::store
