#pragma once

#include "fray/host/cluster/frames.hpp"
#include "fray/host/cluster/wire.hpp"

namespace fray::host::cluster {

// Whether a connection's first line says that it is another node's.
bool is_greeting(std::string_view line);

// Frames between two nodes that have each proved that they have the cluster's key. It closes if the other goes silent.
//
// The caller sends a greeting with a nonce. The other sends a nonce of its own and its proof, and then the caller its
// proof. A proof signs both nonces and the TLS session, so it is good for nothing else, and no certificate need name
// the address of a node.
class Link : public Wire::Listener, public std::enable_shared_from_this<Link> {
 public:
  // With the caller's greeting if this is the end that was called.
  Link(Loop& loop, WirePointer wire, const Tokens& key, std::string greeting = {});

  void start();
  // Does nothing unless it is open.
  void send(const Frame& frame);
  void close(const std::string& why);

 protected:
  Loop& loop() const { return loop_; }
  bool is_open() const { return stage_ == Stage::open; }

  virtual void opened() = 0;
  virtual void hear(const Frame& frame) = 0;
  virtual void closed(const std::string& why) = 0;
  // How many beats the other may be silent for.
  virtual int silent_beats_allowed() const;

 private:
  enum class Stage : std::uint8_t { proving, open, closed };

  void connected(std::string binding) final;
  void received(std::string_view bytes) final;
  void lost(const std::string& why) final { close(why); }
  void check_proof(const Frame& frame);
  std::string proof(bool by_caller) const;
  void write(const Frame& frame);
  void beat();

  Loop& loop_;
  WirePointer wire_;
  const Tokens& key_;
  bool is_caller_;
  std::string greeting_;
  std::string nonce_;
  std::string binding_;
  Stage stage_ = Stage::proving;
  std::string inbox_;
  std::string outgoing_;
  int silent_beats_ = 0;
};

}  // namespace fray::host::cluster
