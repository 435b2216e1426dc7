@echo off
setlocal
rem With no Python installed, "python" is a stub that points to the Store.
set "found=python"
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if not errorlevel 1 goto run
set "found=py -3"
py -3 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if not errorlevel 1 goto run
echo Table Narrator needs Python 3.11 or later; install it from python.org. 1>&2
exit /b 2
:run
%found% "%~dp0bootstrap.py" play %*
