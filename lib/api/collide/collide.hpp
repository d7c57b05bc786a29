// The whole library.
#pragma once

#include "bake.hpp"
#include "check.hpp"
#include "query.hpp"
#include "scene.hpp"
