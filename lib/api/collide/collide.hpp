// The whole library.
#pragma once

#include "bake.hpp"
#include "check.hpp"
#include "query.hpp"
#include "review.hpp"
#include "scene.hpp"
#include "shapes.hpp"
