// Example: what walk.c offers to main.c.
#pragma once

double chance_of_simple_walk(int steps, const int percent[4]);
