// Contacts that exist only between fitted stand-ins.
#pragma once

#include <utility>

#include "world/contacts.hpp"

namespace collide {

// Marks each contact of `fitted` whose pair the same search does not find among the true shapes.
template <int D>
void mark_false_contacts(Contacts<D>& fitted, const World<D>& unfitted, ContactOptions search) {
    search.measure = false;
    const Contacts<D> truth = find_contacts(unfitted, search);
    const auto pair_of = [](const Contact<D>& contact) { return std::pair(contact.a, contact.b); };
    const Contact<D>* real = truth.list.begin();
    for (Contact<D>& contact : fitted.list) {
        while (real != truth.list.end() && pair_of(*real) < pair_of(contact)) ++real;
        contact.spurious = real == truth.list.end() || pair_of(*real) != pair_of(contact);
    }
}

}  // namespace collide
