"""The words, periods and sorts of sentence that memory is searched by."""
