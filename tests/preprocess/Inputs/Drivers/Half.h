#ifndef HALF_H
#define HALF_H
#endif
unguarded
