// Where each column of a side starts.
#define COLUMN (4*const_columnLength)
#define X_AT 0
#define Y_AT COLUMN
#define REACH_AT (2*COLUMN)
