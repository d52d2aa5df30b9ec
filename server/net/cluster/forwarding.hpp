#pragma once

#include "fray/host/cluster/cluster.hpp"
#include "fray/net/http.hpp"

// HTTP requests that another node must answer. They are sent there whole, and that node checks their tokens too.
namespace fray::net {

// Routes the request here, and follows its redirects.
void route_in_cluster(host::cluster::Cluster& cluster, const http::Router& router, http::Request request,
                      http::Reply reply);

// Answers what other nodes have sent on.
host::cluster::CallHandler serve_forwarded(const http::Router& router);

// Makes one response of two that have succeeded.
using Merge = std::function<http::Response(const http::Response& so_far, const http::Response& next)>;

// Runs the handler here and then on each other node, up to the first that fails. Without a cluster, just the handler.
http::Handler on_every_node(host::cluster::Cluster* cluster, http::Handler handler, Merge merge);

}  // namespace fray::net
