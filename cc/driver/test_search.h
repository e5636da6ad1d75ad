// Finds the tests among the files and folders that `mcc test` is given.
#pragma once

#include "cc/driver/driver.h"

// In the order given, with each folder's sorted by name. Finding none is an error.
TextVec test_search(Driver *driver);
