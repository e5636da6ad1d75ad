#pragma once
second
