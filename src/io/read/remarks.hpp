#pragma once

#include "io/face_order.hpp"
#include "io/read/listing.hpp"

// A comment or other free text may tell the order of the faces, or may only mention them.
namespace insanity::reading {

/// A line that names each face once.
struct Remark {
  FaceOrder order{};
  std::size_t line = 0;
  /// Whether its other words, if any, only introduce an order.
  bool states_order = false;
  /// Whether it numbers the faces in another order than it names them.
  bool renumbers = false;
};

/// The first few remarks of a text.
std::vector<Remark> find_remarks(std::string_view text);

/// Gives a listing that has no order the one that the remarks state, with a note. Throws
/// `Misfit` if one may or may not mean another order.
void heed_remarks(const std::vector<Remark>& remarks, Listing& listing);

}  // namespace insanity::reading
