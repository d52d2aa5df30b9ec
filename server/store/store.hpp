#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "fray/support/dates.hpp"

// Where matches last. A store keeps the host's texts and knows nothing of their meaning.
namespace fray::store {

using Files = std::map<std::string, std::string, std::less<>>;

struct Step {
  std::string input;
  std::uint64_t digest = 0;
  // When it was played, and the host's number for whoever did. Both are 0 in a step of version 1.
  Date time;
  std::int64_t author = 0;

  friend bool operator==(const Step&, const Step&) = default;
};

struct Creation {
  std::string pack_hash;
  std::shared_ptr<const Files> pack;
  std::string origin;
};

// What a match can be found by, without loading it.
struct Listing {
  std::string scenario;
  std::string status;
  bool in_lobby = false;
  bool in_quick_pool = false;
  std::vector<std::string> players;
  // JSON, from which terms.hpp takes what an operator searches by.
  std::string summary;
};

// What a match is waiting for.
struct Agenda {
  std::string text;
  // When it must be loaded if it is not in memory. Each outage that `beat` finds moves it later.
  std::optional<Date> alarm;

  friend bool operator==(const Agenda&, const Agenda&) = default;
};

struct Mark {
  std::string player;
  std::string name;
  std::string text;
};

// An entry of the feed of turns.
struct Turn {
  std::string player;
  std::string text;
};

// By the host's slots. A line replaces the one that was in its slot.
using Chat = std::map<std::int64_t, std::string>;

// One run of one node of a cluster. 0 is none.
using NodeId = std::int64_t;

// The right to write to a match. A server that has its store to itself leaves it at zero.
struct Fence {
  NodeId node = 0;
  // Rises with each claim.
  std::int64_t epoch = 0;

  friend bool operator==(const Fence&, const Fence&) = default;
};

// One match's change: all of it is committed, or none.
struct Entry {
  std::string match;
  // How many steps the writer knows of. If the store has another count, it refuses the entry.
  std::int64_t after_steps = 0;
  std::optional<Creation> creation;
  std::vector<Step> steps;
  // Each replaces the last. A checkpoint is the battle after this entry's steps.
  std::optional<std::string> roster;
  std::optional<std::string> checkpoint;
  std::optional<Listing> listing;
  // Comes with the last step, and only once.
  std::optional<std::string> result;
  // A creation sets the match's fence. A store with a registry refuses any other entry unless it has the latest.
  Fence fence;
  Date time;
  // Every entry replaces it.
  Agenda agenda;
  // The sum of the outages that its alarm allows for. The store moves it by any that the writer has yet to hear of.
  std::chrono::milliseconds outages{};
  std::vector<Mark> marks;
  std::vector<Turn> turns;
  Chat chat;

  bool has_more_than_steps() const { return has_more_than_steps_and_chat() || !chat.empty(); }
  // An agenda leaves the match as old as it was, and so does chat, whose time may be a team's secret.
  bool is_a_change() const { return !steps.empty() || has_more_than_steps_and_chat(); }
  bool has_more_than_steps_and_chat() const {
    return creation || roster || checkpoint || listing || result || !marks.empty() || !turns.empty();
  }
};

struct StoredMatch {
  std::string pack_hash;
  std::string origin;
  std::string roster;
  // Empty, and after 0 steps, when reading from the start.
  std::string checkpoint;
  std::int64_t checkpoint_steps = 0;
  // Those after the checkpoint.
  std::vector<Step> steps;
  // Unknown in a store of version 1.
  std::optional<std::chrono::sys_seconds> created;
  Agenda agenda;
  // Of all outages so far, which its alarm allows for.
  std::chrono::milliseconds outages{};
  Chat chat;
  // Their texts, oldest first. Only when reading from the start.
  std::vector<std::string> marks;
};

enum class From : std::uint8_t { start, checkpoint };

struct Query {
  enum class Among : std::uint8_t { all, lobby, quick_pool, players_own };

  Among among = Among::all;
  std::string player;
  // Empty for any.
  std::string scenario;
  std::string status;
  // The `number` of the previous page's last match.
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  std::int64_t limit = 50;

  // The rest only among `all`. A player's id or name, and a team or a reason, as an operator types them.
  std::string who;
  std::string outcome;
  // It changed at or after the one, and was made at or before the other.
  std::optional<std::chrono::sys_seconds> since;
  std::optional<std::chrono::sys_seconds> until;
};

// A text is empty for any.
struct MarkQuery {
  std::string match;
  // An id, or a whole name as an operator types it.
  std::string who;
  Date since;
  Date until = Date::max();
  // The `place` of the previous page's last mark.
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  std::int64_t limit = 50;
};

struct Listed {
  // Rises in order of creation.
  std::int64_t number = 0;
  std::string match;
  std::string summary;
  std::chrono::sys_seconds created;
  std::chrono::sys_seconds changed;
  std::int64_t steps = 0;
  Agenda agenda;
  // Left out of the lobby and the quick pool.
  std::string roster;
};

struct Alarm {
  // In the store's own count, only so that the next page can go on from there.
  std::int64_t place = 0;
  std::string match;
};

// An entry of a feed: a result, a turn or a mark.
struct Result {
  // From 1. None is given twice, and none can be read before every lower one can. So a store whose commits overlap
  // must hand them out under a lock that lasts until the commit, and not from a sequence.
  std::int64_t place = 0;
  std::string match;
  std::string text;
  // Of a turn.
  std::string player;
};

struct ResultPage {
  std::vector<Result> results;
  // The highest place ever given, even if its match has been removed.
  std::int64_t last_place = 0;
};

// A match that has not changed for some time.
struct Idle {
  std::string match;
  // Where the store found it, so that the next page can go on from there.
  std::int64_t place = 0;
  std::chrono::seconds unchanged_for{};
  // From its listing.
  std::string status;
  std::string roster;
};

struct Usage {
  std::int64_t bytes = 0;
  // How much more would fit, if the store can tell.
  std::optional<std::int64_t> free_bytes;
};

class StoreError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// The store takes nothing just now, whatever it is sent. If it did not answer, that may yet be carried out.
class StoreAway : public StoreError {
 public:
  using StoreError::StoreError;
};

// What is stored of one match is not whole. Unlike a StoreError, this will not clear by itself.
class DamagedMatch : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

class Registry;

enum class Access : std::uint8_t { serve, read };

// Used by one thread at a time. Every call may throw StoreError.
class Store {
 public:
  virtual ~Store() = default;

  // One transaction, which has reached the disk when this returns. No two of the entries are of one match.
  virtual void commit(std::span<const Entry> entries) = 0;

  virtual std::optional<StoredMatch> load(const std::string& match, From from) = 0;
  virtual Files load_pack(const std::string& hash) = 0;

  // Newest first.
  virtual std::vector<Listed> list(const Query& query) = 0;
  // Empty if the match has none, or there is no such match.
  virtual std::optional<std::string> result(const std::string& match) = 0;
  // From that place on, in order.
  virtual ResultPage results(std::int64_t first, std::int64_t limit) = 0;
  virtual ResultPage turns(std::int64_t first, std::int64_t limit) = 0;
  // Removes up to `most` of the turns that are older, and returns how many.
  virtual int forget_turns(Date before, int most) = 0;
  // Newest first.
  virtual std::vector<Result> marks(const MarkQuery& query) = 0;

  // Notes that matches can be played. If any alarm is set, and the last beat of any server is more than `longest_gap`
  // ago, that was an outage: it moves all alarms later by its length and `grace`. Returns the sum of all such moves.
  virtual std::chrono::milliseconds beat(Date now, std::chrono::milliseconds longest_gap,
                                         std::chrono::milliseconds grace) = 0;
  // Up to `most` that go off by `until`, earliest first, of the matches that no node but `node` owns. `after` is the
  // last of the previous page, or empty.
  virtual std::vector<Alarm> alarms(Date until, NodeId node, const Alarm& after, int most) = 0;

  // Replaces the player's ban. Without `until`, lifts it.
  virtual void ban(const std::string& player, std::optional<Date> until) = 0;
  // Those that last beyond `now`, by player.
  virtual std::map<std::string, Date> bans(Date now) = 0;

  // Takes a match out of the lobby and the quick pool until its next listing, and clears its alarm. Nothing of it is
  // lost.
  virtual void set_aside(const std::string& match) = 0;
  // Does so to up to `most` matches that have not changed for `age`, and returns how many. Version 1 did not note that
  // a player was waiting, so for this purpose an upgrade from it counts as a change.
  virtual int unlist(std::chrono::seconds age, int most) = 0;

  // Up to `most` matches that have not changed for `age`. `after` is the last of the previous page, or empty.
  virtual std::vector<Idle> idle(std::chrono::seconds age, const Idle& after, int most) = 0;
  // Removes a match and its result, unless it has an alarm or has changed within `age`. However long the match, this is
  // quick.
  virtual bool remove(const std::string& match, std::chrono::seconds age) = 0;
  // Frees a little of what removed matches took: their steps, and packs that only they used. False once none is left.
  virtual bool reclaim() = 0;
  // What the live data takes now. It is cheap.
  virtual Usage usage() = 0;

  // The first value ever proposed under this name.
  virtual std::string secret(const std::string& name, const std::string& proposed) = 0;

  // Whether a call can block, and so must stay off the network threads.
  virtual bool waits() const = 0;
  // Another connection, for another thread, to be closed before this one. Null if it would wait for this one.
  virtual std::unique_ptr<Store> connect(Access /*access*/) { return nullptr; }
  // Null if nodes cannot share it.
  virtual Registry* registry() { return nullptr; }
};

// Whether servers that are given this location form a cluster.
bool is_shared(const std::string& location);
// For messages: a URL may hold a password.
std::string describe(const std::string& location);

// `location` is an SQLite file, `memory` or a postgres:// URL. Only one at a time may serve from a file.
std::unique_ptr<Store> open_store(const std::string& location, Access access);

// Copies one moment of a store to a new file, without holding up its server.
void back_up(const std::string& location, const std::string& copy);

// Whether to take a file with its write-ahead log, which must be there if it needs one, or to take the file alone.
enum class Wal : std::uint8_t { required, ignored };

// Puts a copy of `backup` in place of a store that is not being served. Returns where the replaced store now is, or
// nothing if there was none.
std::string restore(const std::string& backup, const std::string& location, Wal wal = Wal::required);

struct Moved {
  std::int64_t matches = 0;
  std::int64_t steps = 0;
  // Those that could not be read, and were left out.
  std::vector<std::string> damaged;
};

// Copies an SQLite store that no server is using into a PostgreSQL store without matches: all of it, or nothing.
Moved move_store(const std::string& file, const std::string& url);

}  // namespace fray::store
